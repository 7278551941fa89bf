import { create } from 'zustand'
import { pairAddresses } from '../../../../shared/file-addresses'
import type { Article, ArticleId, Enclosure, PlayableEnclosure } from '../../../../shared/model'
import { percentDecoded } from '../../../../shared/percent-decode'
import { useTimeline } from '../../../state/articles/timeline'
import { reader } from '../../../state/reader'

export interface Track {
  articleId: ArticleId
  title: string
  feedTitle: string
  enclosure: PlayableEnclosure
  /** All of the post's files. */
  enclosures: Enclosure[]
}

interface PlayerState {
  track: Track | null
  playing: boolean
  /**
   * The latest position of each played track, by `trackKey`. An open article has only the position that it loaded with.
   */
  positions: Record<string, number>
}

export const usePlayer = create<PlayerState>(() => ({ track: null, playing: false, positions: {} }))

export const trackKey = (articleId: ArticleId, url: string): string => `${articleId} ${url}`

export function savePosition(articleId: ArticleId, url: string, seconds: number): Promise<void> {
  usePlayer.setState(({ positions }) => ({ positions: { ...positions, [trackKey(articleId, url)]: seconds } }))
  useTimeline.setState(({ articles }) => ({
    articles: articles.map((row) =>
      row.id === articleId && row.episode ? { ...row, episode: { ...row.episode, position: seconds } } : row,
    ),
  }))
  return reader.setPlaybackPosition({ articleId, url, seconds })
}

const withoutQuery = (url: string): string => url.replace(/[?#].*/, '')

/** The file that has this address, or had it. Feeds often sign or rehost their files between two polls. */
export function enclosureAt<File extends Enclosure>(enclosures: File[], url: string): File | undefined {
  const addresses = enclosures.map((each) => each.url)
  const [pair] = pairAddresses([url], addresses)
  return enclosures.find((each) => each.url === pair?.to)
}

/** Switches the track to its saved copy once there is one, and back to the web if that copy is removed. */
export async function reloadSource({ articleId, enclosure: { url } }: Track): Promise<void> {
  const { enclosures } = await reader.getArticle({ id: articleId })
  const source = enclosureAt(enclosures, url)?.source
  const { track } = usePlayer.getState()
  if (
    !source ||
    !track ||
    !isTrack(track, articleId, url) ||
    withoutQuery(source) === withoutQuery(track.enclosure.source)
  )
    return
  usePlayer.setState({ track: { ...track, enclosure: { ...track.enclosure, source } } })
}

/** Feeds often give a missing or generic media type, so the file extension is the fallback. */
export function kindOf({ type, url }: Enclosure): 'audio' | 'video' | 'file' {
  if (type.startsWith('audio/')) return 'audio'
  if (type.startsWith('video/')) return 'video'
  const path = URL.parse(url)?.pathname ?? ''
  if (/\.(mp3|m4a|aac|og[ga]|opus|wav|flac)$/i.test(path)) return 'audio'
  return /\.(mp4|m4v|mov|webm|ogv)$/i.test(path) ? 'video' : 'file'
}

export const nameOf = (url: string): string => percentDecoded(URL.parse(url)?.pathname.split('/').at(-1) ?? '')

export const isTrack = (track: Track | null, articleId: ArticleId, url: string): boolean =>
  track?.articleId === articleId && track.enclosure.url === url

export const setPlaying = (playing: boolean): void => usePlayer.setState({ playing })

export function startTrack({ id, title, feedTitle, enclosures }: Article, enclosure: PlayableEnclosure): void {
  usePlayer.setState({ track: { articleId: id, title, feedTitle, enclosure, enclosures }, playing: true })
}

export async function playOrPause(articleId: ArticleId, url: string): Promise<void> {
  const { track, playing } = usePlayer.getState()
  if (isTrack(track, articleId, url)) return setPlaying(!playing)
  // Load the article again, since the open copy may have an outdated playback position.
  const article = await reader.getArticle({ id: articleId })
  const enclosure = enclosureAt(article.enclosures, url)
  if (enclosure) startTrack(article, enclosure)
}

export const recordingsOf = (article: Article | null): PlayableEnclosure[] =>
  article?.enclosures.filter((enclosure) => kindOf(enclosure) !== 'file') ?? []

function firstBegun({ id, enclosures }: Article): PlayableEnclosure | undefined {
  const { positions } = usePlayer.getState()
  return enclosures.find(({ url, position }) => (positions[trackKey(id, url)] ?? position) > 0)
}

/** Pauses if playing. Otherwise resumes the paused track, unless another post with a recording is open. */
export async function togglePlayback(article: Article | null): Promise<void> {
  const { track, playing } = usePlayer.getState()
  const enclosure = article && article.id !== track?.articleId && (firstBegun(article) ?? recordingsOf(article)[0])
  if (!playing && enclosure) await playOrPause(article.id, enclosure.url)
  else if (track) setPlaying(!playing)
}
