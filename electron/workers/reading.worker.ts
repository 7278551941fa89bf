import { giveWay } from './give-way'
import { readingJobs } from './reading-jobs'
import { serveJobs } from './serve-jobs'

giveWay()
serveJobs(readingJobs)
