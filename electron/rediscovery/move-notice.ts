import { SAYS_MOVED } from '../sources/discovery/blog-words'
import { isWithinSite, siteOf } from '../http/addresses'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import { isGenericTitle } from '../text/generic-title'
import { isSameName } from './feed-titles'
import type { Judgement } from './model'

/** A link to where a blog says that it has gone. */
export interface NoticeLink {
  url: string
  /** The link looks like a blog's new address. In "I moved this blog to Hugo", it leads to a program instead. */
  isAddress: boolean
  /** `remains`: on the homepage of a blog whose feed is broken. */
  seenIn: 'post' | 'homepage' | 'remains'
}

/**
 * Whether the site that a notice links to may be the blog. A new blog often starts empty, so a notice in the last post
 * needs no shared posts. One on the homepage does, since it may say where the blog came from.
 */
export function fitsNotice(
  { isAddress, seenIn }: NoticeLink,
  oldTitle: string,
  newTitle: string,
  { sameFeed, shared, newer, total }: Judgement['evidence'],
): boolean {
  if (seenIn !== 'post') return seenIn === 'homepage' ? sameFeed && newer : shared > 0
  return sameFeed || (!isGenericTitle(oldTitle) && isSameName(oldTitle, newTitle)) || (isAddress && total > 0)
}

/** Stored texts are sanitised, so every link has this form. */
const LINK = /<a [^<>]*?href="(https?:[^"]+)"[^<>]*>(.{0,500}?)<\/a>/gs
const FAREWELL_TITLE = /^(?:i(?:['’]ve|['’]m| have| am)? )?(?:moved|moving)(?: on| house| blogs?)?\W*$/i
const NEW_ADDRESS_LABEL = /\b(?:here|new|hier|ici|aqu[ií])\b|こちら|这里|這裡|здесь/i
/** Only this many characters of a post are searched, since a notice comes near the start. */
const SEARCHED_LENGTH = 8000
const WORDS_BEFORE = 160
const MAX_LINKS = 2

const plainTextOf = (html: string): string => html.replace(/(?:<[^<>]*>|\s)+/g, ' ').trim()

function isAddress(url: string, label: string): boolean {
  const isFrontPage = /^(?:\/[@\w.]*){1,2}$/.test(new URL(url).pathname)
  return isFrontPage && (label.toLowerCase().includes(siteOf(url)) || NEW_ADDRESS_LABEL.test(label))
}

/** The links to other sites in a post that says the blog has moved. */
export function noticeLinks(title: string, html: string, homepage: string): NoticeLink[] {
  const opening = html.slice(0, SEARCHED_LENGTH)
  const isNotice = SAYS_MOVED.test(title) || FAREWELL_TITLE.test(title)
  const links = [...opening.matchAll(LINK)].flatMap(({ 1: href = '', 2: inner = '', index }) => {
    const url = URL.parse(href.replaceAll('&amp;', '&'))?.href
    if (!url || siteOf(url) === siteOf(homepage)) return []
    const label = plainTextOf(inner)
    const before = plainTextOf(opening.slice(0, index)).slice(-WORDS_BEFORE)
    const saysMoved = isNotice || SAYS_MOVED.test(before) || SAYS_MOVED.test(`${before} ${label}`)
    return saysMoved
      ? { url, isAddress: isAddress(url, label) || isWithinSite(homepage, url), seenIn: 'post' as const }
      : []
  })
  return links.toSorted((a, b) => Number(b.isAddress) - Number(a.isAddress)).slice(0, MAX_LINKS)
}

/** Where a subscription's last post says that the blog has gone. It is read from the library, and costs no request. */
export async function lastPostNotice(
  { articles, textStore }: Pick<Stores, 'articles' | 'textStore'>,
  feed: FeedRecord,
): Promise<NoticeLink[]> {
  const last = (await articles.reads.headersOf(feed.id, 1)).find(({ disowned }) => !disowned)
  const text = last && (await textStore.reads.article(last.id, 'full'))
  return last && text ? noticeLinks(last.title, text.html, feed.homepage) : []
}
