import type { IAudioMetadata } from 'music-metadata'
import { mediaFileOf } from '../../shared/local-addresses'
import type { Chapter } from '../../shared/model'
import { tidyChapters } from '../text/chapter-list'
import { listChapters } from './chapters'
import type { Enclosures } from './enclosures'
import type { EpisodeNeeds, Which } from './episode-downloads'
import { fetchId3Tag } from './id3-tag'

const TAG_OPTIONS = { includeChapters: true, skipCovers: true, skipPostHeaders: true }
const MP3 = /^audio\/(?:mpeg|mp3)|\.mp3(?:$|[?#])/i

/** Returns no chapters if the file cannot be parsed as audio or video. */
async function chaptersIn(parsing: Promise<IAudioMetadata>): Promise<Chapter[]> {
  const tags = await parsing.catch(() => null)
  return tidyChapters(
    (tags?.format.chapters ?? []).map(({ start, timeScale = 1, title }) => ({ start: start / timeScale, title })),
  )
}

/** The chapters that the feed gives, or else those in the tags of a saved recording or of a streamed MP3. */
export async function chaptersOf(needs: EpisodeNeeds, enclosures: Enclosures, which: Which): Promise<Chapter[]> {
  const listed = await listChapters(needs, which)
  if (listed.length > 0) return listed
  const named = (await needs.textStore.reads.article(which.articleId, 'feed'))?.enclosures ?? []
  const recording = (await enclosures.playable(which.articleId, named)).find(({ url }) => url === which.url)
  if (!recording) return []
  const { parseBuffer, parseFile } = await import('music-metadata')
  const name = mediaFileOf(recording.source)
  const file = name && (await enclosures.file(name))
  if (file) return chaptersIn(parseFile(file.path, TAG_OPTIONS))
  const tag = MP3.test(recording.type) || MP3.test(recording.url) ? await fetchId3Tag(needs, which) : null
  return tag ? chaptersIn(parseBuffer(tag, 'audio/mpeg', TAG_OPTIONS)) : []
}
