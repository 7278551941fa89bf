import * as v from 'valibot'
import type { Chapter } from '../../shared/model'
import { clip, LONGEST } from './clip'

const MAX_CHAPTERS = 500

/** Drops invalid chapters, limits their number and the length of their titles, and sorts them by time. */
export const tidyChapters = (chapters: Chapter[]): Chapter[] =>
  chapters
    .filter(({ start, title }) => Number.isFinite(start) && start >= 0 && title.trim())
    .slice(0, MAX_CHAPTERS)
    .map(({ start, title }) => ({ start, title: clip(title.trim(), LONGEST.name) }))
    .toSorted((a, b) => a.start - b.start)

const entry = v.object({
  startTime: v.pipe(v.union([v.number(), v.string()]), v.transform(Number)),
  title: v.string(),
  /** False for an entry that only changes the artwork. */
  toc: v.optional(v.boolean(), true),
})
const chaptersFile = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ chapters: v.array(v.fallback(v.nullable(entry), null)) }),
)

/** Reads a Podcasting 2.0 chapters file. Any other file gives an empty list. */
export function readChaptersFile(bytes: Uint8Array): Chapter[] {
  const file = v.safeParse(chaptersFile, new TextDecoder().decode(bytes))
  if (!file.success) return []
  return tidyChapters(
    file.output.chapters.flatMap((each) => (each?.toc ? { start: each.startTime, title: each.title } : [])),
  )
}
