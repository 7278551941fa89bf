import { workerData } from 'node:worker_threads'
import { openTextStore } from '../../storage/text-store/text-store'
import { openArticles } from '../../storage/articles/articles-file'
import { textStorePath } from '../../storage/library-files'
import { lowerThreadPriority, serveJobs } from '../../workers/serve-jobs'

/** Background reads pass over the articles once, or follow a write, which empties a reader's cache. */
const BACKGROUND_CACHE_KILOBYTES = 512

const { directory, inBackground } = workerData as { directory: string; inBackground: boolean }
if (inBackground) lowerThreadPriority()

// Each thread costs memory, so the text store's two threads also read and copy the articles store.
const textStore = openTextStore(textStorePath(directory))
const articles = openArticles(directory, 'read-write', inBackground ? BACKGROUND_CACHE_KILOBYTES : undefined)
const { peek, read, copyArticles, renewCopy } = articles
serveJobs({
  ...textStore,
  peek,
  read,
  copyArticles,
  renewCopy,
  close: () => [textStore, articles].forEach((file) => file.close()),
})
