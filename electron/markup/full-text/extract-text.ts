import { escapeUTF8 as escape } from 'entities'
import { comparableLink, comparableSlug } from '../../text/comparable'
import { wordsOf } from '../../text/words'
import { withoutAttached } from '../attached-pictures'
import type { Extraction, LaterPage, LaterPlace, PagePost } from '../model'
import { isOnlyLink } from '../only-link'
import { prepareText } from '../prepare-text'
import { readPrepared } from '../read-prepared'
import { extractArticle, withLinkToRest } from './extract-article'
import { isBetterText } from './is-better-text'
import { withFeedOnlyContent } from './keep-feed-text'
import { endsInOffer } from './offer-shape'
import { baseOf, pageDocument, refreshTarget } from './page-document'
import { declaredTitles, titleHeading } from './page-titles'
import { isScriptShell, shellSignsIn } from './script-shell'
import { hasPaywall, isWall } from './walls'
import { shareContained } from './word-overlap'

interface Page {
  html: string
  url: string
}

/** A feed text that ends in an ellipsis is a teaser. If the page has no more than that, the rest is for subscribers. */
const ELLIPSIS = /…|\.{3}/
const HOMEPAGE = /^https?:\/\/[^/]+\/?(?:#.*)?$/

function titlesOf(document: Document, postTitle: string): string[] {
  const top = [...document.querySelectorAll('h1')]
  const lower = titleHeading(document, postTitle)
  // On a list of posts, the headings are other pages' titles. Such a page has more than two `h1`s, or links its
  // headings.
  const isOwn = lower && lower.localName !== 'h1' && !lower.querySelector('a[href]') && !lower.closest('a[href]')
  const headings = [...(top.length <= 2 ? top : []), ...(isOwn ? [lower] : [])]
  return [...declaredTitles(document), ...headings.map((heading) => heading.textContent)]
}

const slugOf = (url: string): string => comparableSlug(comparableLink(url))

function wasRedirectedAway(asked: string, reached: string): boolean {
  if (HOMEPAGE.test(reached)) return !HOMEPAGE.test(asked)
  // Slugs are compared only on one host, because a short link or a click counter has no meaningful slug.
  const isSameHost = URL.parse(asked)?.host === URL.parse(reached)?.host
  return isSameHost && slugOf(asked) !== '' && !slugOf(reached).includes(slugOf(asked))
}

/**
 * The text of a post's page, if it is better than the feed's. `later` are the following pages that have been fetched so
 * far.
 */
export function extractText(page: Page, post: PagePost, later: LaterPage[] = []): Extraction {
  const document = pageDocument(page.html)
  if (!document) return { kind: 'no-better' }
  // Extraction modifies the document, so everything else is read first.
  const baseUrl = baseOf(document, page.url)
  const leadsTo = refreshTarget(document, page.url)
  const shellSigns = shellSignsIn(document)
  const facts = {
    titles: titlesOf(document, post.title),
    hasPaywall: hasPaywall(document),
    wasRedirectedAway: wasRedirectedAway(post.url ?? page.url, page.url),
  }
  const known = {
    title: post.title,
    isLink: post.isLink ?? false,
    isOnlyLink: isOnlyLink(post.feedHtml, post.isLink ?? false),
    ...readPrepared(withoutAttached(post.feedHtml)),
  }

  const article = extractArticle(document, page.url, known)
  const { nextPage } = later.at(-1) ?? article
  const html = withLinkToRest(article.html + later.map((part) => part.html).join(''), nextPage)
  const text = prepareText({ html, baseUrl, postUrl: page.url, source: post.source })

  const found = { ...facts, text, listsPosts: article.kind === 'list' || HOMEPAGE.test(page.url) }
  const hasFeedText = known.text !== '' && shareContained(wordsOf(known.text), wordsOf(text.text)) >= 0.8
  if (!hasFeedText && isScriptShell(text, shellSigns)) return { kind: 'no-better', ...(leadsTo && { leadsTo }) }
  if (hasFeedText && !nextPage && endsInOffer(text, known, facts.hasPaywall)) return { kind: 'no-better' }
  // The feed may have given just the first page.
  const hasMorePages = nextPage !== null && article.kind !== 'list'
  if (isBetterText(found, known) || (hasFeedText && (hasMorePages || later.some((part) => part.html)))) {
    const whole = withFeedOnlyContent(text, post.feedHtml)
    return { kind: 'extracted', text: whole, continuesFeed: hasFeedText, ...(hasMorePages && { nextPage }) }
  }
  const isRestricted = facts.hasPaywall || isWall(text.text, known) || ELLIPSIS.test(known.text.slice(-20))
  if (hasFeedText && !found.listsPosts && !isRestricted) return { kind: 'no-better', isWhole: true }
  return { kind: 'no-better', ...(leadsTo && { leadsTo }) }
}

/** Page `number` of the article that starts at `firstUrl`. Null if it has no more of the article. */
export function extractLaterText(page: Page, { title, firstUrl, number }: LaterPlace): LaterPage | null {
  const document = pageDocument(page.html)
  if (!document) return null
  const baseUrl = baseOf(document, page.url)
  const isRestricted = hasPaywall(document)
  const { html, nextPage } = extractArticle(document, page.url, { title, page: { firstUrl, number } })
  const { text, pictures } = prepareText({ html, baseUrl, postUrl: page.url, source: page.url })
  if ((!text && pictures.length === 0) || isWall(text, { title, text: '' }, isRestricted)) return null
  return { html: `<div xml:base="${escape(baseUrl)}">${html}</div>`, text, nextPage }
}
