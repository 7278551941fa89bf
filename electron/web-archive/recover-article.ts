import { limits } from '../../shared/limits'
import { type ArticleId, NO_FEED } from '../../shared/model'
import type { Setback } from '../downloads/fetch-politely'
import { readLaterPages } from '../downloads/later-pages'
import type { PictureFetch, Pictures } from '../downloads/pictures'
import { leadsToOtherSite, publisherOf } from '../downloads/publisher'
import type { RequestOptions } from '../http/model'
import type { PreparedText } from '../markup/model'
import { Refusal } from '../runtime/refusal'
import { titleOfLink, withoutTracking } from '../saving/page-addresses'
import { describeSavedPage } from '../saving/store-page'
import { needsLogin } from '../storage/articles/link-lookups'
import type { StoredHeader } from '../storage/articles/headers'
import { captureSource } from '../text/capture-source'
import { pictureType } from '../text/picture-type'
import { ABSENT, type Absent, type Copy, type Trouble } from './client'
import { asFailure, findCopy, TROUBLE_WORDS } from './find-copy'
import type { ArchiveNeeds } from './needs'
import { mayLookUpFeed, mayLookUpPage, mayLookUpPublished } from './privacy'

export type Recovery = { kind: 'recovered' } | { kind: 'no-better' } | { kind: 'private' } | Absent | Trouble

type Linked = StoredHeader & { url: string }

/** Two extractions of one page differ a little, so a copy must have this much more to replace a page's text. */
const CLEARLY_LONGER = 1.2

/** A saved page is wanted as it was when it was saved, and a post as it was when it was published. */
async function dateWanted({ articles }: ArchiveNeeds, article: StoredHeader): Promise<number> {
  const saved = article.feedId === NO_FEED ? await articles.reads.savedRecord(article.id) : undefined
  return saved?.savedAt ?? article.publishedAt
}

/** Medium's feeds add a `source` to each link, which looks like a token and is in no capture's address. */
const addressToLookUp = (url: string): string => withoutTracking(url).replace(/\?source=rss[\w-]*$/, '')

async function isPublicArticle(needs: ArchiveNeeds, { id, feedId, url }: StoredHeader): Promise<boolean> {
  const feed = needs.catalogue.feeds.get(feedId)
  if (feed && !(await mayLookUpFeed(needs, feed))) return false
  if (needsLogin((await needs.articles.reads.savedRecord(id))?.problem ?? null)) return false
  return !url || (feed ? mayLookUpPublished : mayLookUpPage)(needs, addressToLookUp(url))
}

/**
 * Extracts a post's text from its captured pages, if that is better than the feed's. It is marked as cut if a page is
 * missing.
 */
async function extractText(
  needs: ArchiveNeeds,
  article: Linked,
  { document, at }: Copy,
  options: RequestOptions,
): Promise<PreparedText | Recovery> {
  const { reading, textStore } = needs
  const { id, title, url } = article
  const publisher = await publisherOf(needs, article)
  const feedHtml = (await textStore.reads.article(id, 'feed'))?.html ?? ''
  const isLink = publisher !== undefined && leadsToOtherSite(url, publisher)
  const post = { title, url, isLink, feedHtml, source: document.url }
  const first = await reading.extractPage(document, post)
  if (first.kind !== 'extracted') return { kind: 'no-better' }
  if (!first.nextPage) return { ...first.text, isCut: false }
  let trouble: Trouble = { kind: 'failed' }
  const later = await readLaterPages(
    {
      async fetch(next) {
        const page = await findCopy(needs, { url: next, title, at }, options)
        if (page.kind === 'wait') trouble = page
        return page.kind === 'copy' ? page.document : setbackOf(page)
      },
      extract: (page, place) => reading.extractLaterPage(page, place).catch(() => null),
    },
    { title, url: document.url, text: first.text.text, nextPage: first.nextPage },
  )
  if (!Array.isArray(later)) return trouble
  const whole = await reading.extractPage(document, post, later)
  const isCut = whole.kind !== 'extracted' || later.at(-1)?.nextPage !== null
  return { ...(whole.kind === 'extracted' ? whole : first).text, isCut }
}

/**
 * Extracts the text of a saved link that has none, and stores its title, author and date. Its address stays the same.
 */
async function readLink(
  needs: ArchiveNeeds,
  link: Linked,
  copy: Copy,
  options: RequestOptions,
): Promise<PreparedText | Recovery> {
  const page = await needs.reading.readSaved(copy.document)
  if (page.kind !== 'page') return ABSENT
  const whole = page.text.isCut ? await extractText(needs, link, copy, options) : page.text
  if ('kind' in whole && whole.kind !== 'no-better') return whole
  await describeSavedPage(needs, link.id, { url: link.url, facts: { ...page.facts, canonical: null } })
  return 'kind' in whole ? page.text : whole
}

/** Gives an article the text of its page's capture, unless it has a better one. */
export async function recoverText(needs: ArchiveNeeds, id: ArticleId, options: RequestOptions): Promise<Recovery> {
  const { articles, textStore } = needs
  const [header] = await articles.reads.headersByIds([id])
  if (!header?.url) return ABSENT
  const article = { ...header, url: header.url }
  const url = addressToLookUp(article.url)
  if (!(await isPublicArticle(needs, article))) return { kind: 'private' }
  const title = article.title === titleOfLink(article.url) ? '' : article.title
  const copy = await findCopy(needs, { url, title, at: await dateWanted(needs, article) }, options)
  if (copy.kind !== 'copy') return copy

  const isBareLink = article.feedId === NO_FEED && !(await textStore.reads.article(id))?.html
  const text = await (isBareLink ? readLink : extractText)(needs, article, copy, options).catch(asFailure)
  if ('kind' in text) return text
  const target = await articles.reads.copyInView(id)
  const stored = await textStore.reads.article(target)
  const isNoLonger = stored?.hasFullText && text.words <= stored.words * CLEARLY_LONGER
  if (isNoLonger || (stored?.hasFullText && stored.hasWholeText && text.isCut)) return { kind: 'no-better' }
  const source = captureSource(copy.document.url, copy.at)
  await textStore.writes.putFullText(target, text, source, text.isCut ? 'partial' : 'whole')
  await (text.isCut ? articles.writes.markExcerpt(target) : articles.writes.noteFetchProblem(target, null))
  await articles.writes.queueDownloads([{ id: target, page: 'no' }])
  needs.emit({ type: 'content', ids: [target] })
  return { kind: 'recovered' }
}

/** `recoverText` at the reader's request. It rejects, with the reason, if no text was recovered. */
export async function recoverTextNow(needs: ArchiveNeeds, id: ArticleId): Promise<void> {
  const { kind } = await recoverText(needs, id, { priority: 'user' })
  if (kind === 'no-better') throw new Refusal({ id: 'webArchive.noBetterCopy' })
  if (kind !== 'recovered') throw new Refusal(kind === 'private' ? { id: 'webArchive.private' } : TROUBLE_WORDS[kind])
}

function setbackOf(outcome: Absent | Trouble): Setback {
  const message = TROUBLE_WORDS[outcome.kind]
  if (outcome.kind === 'failed') return { kind: 'later', message, notBefore: null }
  if (outcome.kind !== 'wait') return { kind: 'hopeless', message }
  return outcome.until === null
    ? { kind: 'interrupted', message }
    : { kind: 'later', message, notBefore: outcome.until }
}

export async function fetchCapturedPicture(
  needs: ArchiveNeeds,
  url: string,
  at: number,
  options: RequestOptions,
): Promise<PictureFetch> {
  if (!(await mayLookUpPublished(needs, url))) return { kind: 'hopeless', message: { id: 'webArchive.private' } }
  const copy = await needs.webArchive.follow(url, at, options, limits.pictureBytes)
  if (copy.kind !== 'copy') return setbackOf(copy)
  const { bytes } = copy.document
  const type = pictureType(bytes)
  return type ? { kind: 'saved', picture: { bytes, type } } : setbackOf(ABSENT)
}

/** Looks up the pictures that an article lacks. It rejects, with the reason, if none could be had. */
export async function recoverPictures(needs: ArchiveNeeds, pictures: Pictures, id: ArticleId): Promise<void> {
  const [article] = await needs.articles.reads.headersByIds([id])
  if (!article) throw new Refusal({ id: 'library.noSuchArticle' })
  const isPublic = await isPublicArticle(needs, article)
  const at = await dateWanted(needs, article)
  const outcomes: PictureFetch[] = []
  for (const url of await needs.textStore.reads.missingPictures(id)) {
    const source = { url: captureSource(url, at), credentials: null }
    const outcome: PictureFetch =
      isPublic && (await mayLookUpPublished(needs, url))
        ? await pictures.fetch(url, source, { priority: 'user' }, 'article')
        : { kind: 'hopeless', message: { id: 'webArchive.private' } }
    if (outcome.kind === 'interrupted' || (outcome.kind === 'later' && outcome.notBefore))
      throw new Refusal(outcome.message)
    outcomes.push(outcome)
  }
  const setbacks = outcomes.filter((outcome) => outcome.kind !== 'saved')
  if (setbacks[0] && setbacks.length === outcomes.length) throw new Refusal(setbacks[0].message)
}
