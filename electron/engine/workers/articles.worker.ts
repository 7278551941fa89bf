import { workerData } from 'node:worker_threads'
import { openArticles, SMALL_CACHE_KILOBYTES } from '../../storage/articles/articles-file'
import { serveJobs } from '../../workers/serve-jobs'

serveJobs(openArticles((workerData as { directory: string }).directory, 'read-write', SMALL_CACHE_KILOBYTES))
