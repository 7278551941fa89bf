import { workerData } from 'node:worker_threads'
import { openArchive } from '../storage/archive/archive'
import { serveJobs } from './serve-jobs'

serveJobs(openArchive(workerData as string))
