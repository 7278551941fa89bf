import { lowerThreadPriority, serveJobs } from '../../workers/serve-jobs'
import { readingJobs } from './reading-jobs'

lowerThreadPriority()
serveJobs(readingJobs)
