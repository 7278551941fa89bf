import { readingJobs } from './reading-jobs'
import { serveJobs } from './serve-jobs'

serveJobs(readingJobs)
