import { mediaFileOf } from '../../shared/local-addresses'
import type { Chapter } from '../../shared/model'
import { tidyChapters } from '../text/chapter-list'
import { listChapters } from './chapters'
import type { Enclosures } from './enclosures'
import type { EpisodeNeeds, Which } from './episode-downloads'

/** Returns no chapters if the file cannot be parsed as audio or video. */
async function chaptersInTags(path: string): Promise<Chapter[]> {
  const { parseFile } = await import('music-metadata')
  const tags = await parseFile(path, { includeChapters: true, skipCovers: true, skipPostHeaders: true }).catch(
    () => null,
  )
  return tidyChapters(
    (tags?.format.chapters ?? []).map(({ start, timeScale = 1, title }) => ({ start: start / timeScale, title })),
  )
}

/** The chapters that the feed gives, or else those in the tags of the saved recording. */
export async function chaptersOf(needs: EpisodeNeeds, enclosures: Enclosures, which: Which): Promise<Chapter[]> {
  const listed = await listChapters(needs, which)
  if (listed.length > 0) return listed
  const named = (await needs.textStore.reads.article(which.articleId, 'feed'))?.enclosures ?? []
  const recording = (await enclosures.playable(which.articleId, named)).find(({ url }) => url === which.url)
  const name = mediaFileOf(recording?.source ?? '')
  const file = name && (await enclosures.file(name))
  return file ? chaptersInTags(file.path) : []
}
