import { openArticles } from '../storage/articles/articles-file'
import { openTextStore } from '../storage/text-store/text-store'
import { textStorePath } from '../storage/library-files'
import { readingJobs } from '../engine/workers/reading-jobs'
import type { Workers } from '../engine/ports'
import { type Remote, transferListOf } from '../workers/remote'

/** Empties the sender's buffers as a real thread does, so that a test fails if the engine uses one again. */
function moved(input: unknown[]): unknown[] {
  const transfer = transferListOf(input)
  return transfer.length > 0 ? structuredClone(input, { transfer }) : input
}

function remote<Jobs extends object>(jobs: Jobs) {
  const entries = Object.entries(jobs).map(([name, job]) => [name, async (...input: unknown[]) => job(...moved(input))])
  return Object.fromEntries(entries) as Remote<Jobs>
}

/** The real jobs, without their threads. Each is a plain property, which a test may replace or spy on. */
export function sameThreadWorkers(directory: string): Workers {
  const [reader, writer] = [openTextStore(textStorePath(directory)), openTextStore(textStorePath(directory))]
  const [articlesReader, articlesWriter] = [openArticles(directory), openArticles(directory)]
  return {
    reading: remote(readingJobs),
    textStoreReads: remote(reader),
    textStoreWrites: remote(writer),
    articlesReader: remote(articlesReader),
    articlesWriter: remote(articlesWriter),
    articlesInBackground: remote(articlesReader),
    abandonReading() {},
    async releaseFiles() {
      for (const file of [reader, writer, articlesReader, articlesWriter]) file.close()
    },
  }
}
