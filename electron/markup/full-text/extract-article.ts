import { escapeUTF8 as escape } from 'entities'
import { footnotesOf, lostFootnotes } from './footnotes'
import { isHeading, isText, lineOf, nodesBeside, selfAndAncestors } from './dom'
import { trimEnding, trimOpening } from './edges'
import { findArticle } from './find-article'
import { Boilerplate } from './boilerplate'
import { leadOf } from './lead'
import { linkToPage } from './next-page'
import { removeOtherStories } from './other-stories'
import { baseOf } from './page-document'
import { declaredTitles, titleHeading } from './page-titles'
import { areMainContent, areReplies, forumSigns, type Post, postsOf, starterOf, threadHtml } from './thread'
import { Sizes } from './sizes'
import { tidyPage } from './tidy-page'

/** What is known of an article before its page is read. All of it may be missing. */
export interface Hints {
  title?: string
  /** The element that contains the title. */
  heading?: Element
  /** The feed's version of the article, as plain text. */
  text?: string
  /** Set for the second and later pages of an article. */
  page?: { firstUrl: string; number: number }
}

export interface PageArticle {
  /** `list` is a homepage or an index, with a linked heading for each post. */
  kind: 'article' | 'thread' | 'list'
  /** The page's own markup, not yet sanitised, without the title and the byline. '' if the page has nothing. */
  html: string
  /** The address of the next page, if the article has several. */
  nextPage: string | null
  /** The author of a thread's first message. */
  starter?: string
}

/** Wraps an element's markup in a `div` with the language and direction that the element inherits. */
function withInheritedLanguage(html: string, root: Element): string {
  const inherited = ['dir', 'lang'].map((name) => {
    const value = root.closest(`[${name}]`)?.getAttribute(name)
    return value ? ` ${name}="${escape(value)}"` : ''
  })
  return html.trim() && `<div${inherited.join('')}>${html}</div>`
}

function listsPosts(root: Element, url: string): boolean {
  const host = URL.parse(url)?.host
  const links = [...root.querySelectorAll(':is(h1, h2, h3, dt) a[href]:not([href*="#"])')].filter(
    (link) => URL.parse(link.getAttribute('href') ?? '', url)?.host === host,
  ).length
  return links >= 3 && links * 2 > root.querySelectorAll('h1, h2, h3, dt').length
}

function articleOf(document: Document, url: string, hints: Hints): Omit<PageArticle, 'nextPage'> {
  const title = hints.heading ?? titleHeading(document, hints.title ?? '')
  const notes = footnotesOf(document)
  if (title) removeOtherStories(document.body, title)
  const { root, main } = findArticle(document.body, title, hints.text ?? '')
  const boilerplate = new Boilerplate(main)
  const isList = listsPosts(root, url)
  const lead = title && !hints.page ? leadOf(root, title, boilerplate, url) : []
  const titleAncestors = new Set(title && selfAndAncestors(title))
  const emptied = new Set<Element>()
  for (const extra of boilerplate.within(root)) {
    if (titleAncestors.has(extra)) continue
    const before = extra.previousElementSibling
    const heading = before && (isHeading(before) ? before : before.lastElementChild)
    if (heading && isHeading(heading)) emptied.add(heading)
    extra.remove()
  }
  trimOpening(root, title, [hints.heading ? lineOf(hints.heading) : '', hints.title ?? '', ...declaredTitles(document)])
  trimEnding(root, emptied)
  root.prepend(...lead)
  return {
    kind: isList ? 'list' : 'article',
    html: withInheritedLanguage(root.innerHTML + lostFootnotes(root, notes), root),
  }
}

function threadOf(document: Document, url: string, posts: Post[], hints: Hints): string {
  const { body } = document
  const [first] = posts
  const messages = withInheritedLanguage(threadHtml(posts), body)
  // A later page repeats the text that the replies answer.
  if (hints.page) return `<hr>${messages}`
  const title = hints.heading ?? titleHeading(document, hints.title ?? '')
  if (!first || !areReplies(posts) || first.frame.contains(title ?? null)) return messages
  // The text that the replies answer lies between the title and the first reply.
  const outside = [
    ...(title ? nodesBeside(title, 'previousSibling', body) : []),
    first.frame,
    ...nodesBeside(first.frame, 'nextSibling', body),
  ]
  for (const node of outside) node.remove()
  return new Sizes().of(body).prose > 0 ? `${articleOf(document, url, hints).html}<hr>${messages}` : messages
}

/** Removes standalone "Next" links, which would otherwise end up in the middle of the joined pages. */
function removeLinksTo(nextPage: string, body: Element, baseUrl: string): void {
  for (const link of body.querySelectorAll('a[href]')) {
    if (URL.parse(link.getAttribute('href') ?? '', baseUrl)?.href !== nextPage || link.querySelector('img')) continue
    const hasWordsBeside = [link.previousSibling, link.nextSibling].some((node) => node && isText(node) && lineOf(node))
    if (!hasWordsBeside) link.remove()
  }
}

/** Extracts the article from any web page: a post, a page of documentation or a forum thread. Modifies the document. */
export function extractArticle(document: Document, url: string, hints: Hints = {}): PageArticle {
  const { body } = document
  const signs = forumSigns(document, url, hints.title !== undefined)
  const { firstUrl, number } = hints.page ?? { firstUrl: url, number: 1 }
  const baseUrl = baseOf(document, url)
  const nextPage = linkToPage(document, baseUrl, firstUrl, number + 1)
  tidyPage(document)
  const posts = postsOf(body, signs !== 'sure')
  if (posts.length > 0 && (signs !== 'none' || areMainContent(posts, body)))
    return {
      kind: 'thread',
      starter: areReplies(posts) ? '' : starterOf(posts),
      html: threadOf(document, url, posts, hints),
      nextPage,
    }
  if (nextPage) removeLinksTo(nextPage, body, baseUrl)
  return { ...articleOf(document, url, hints), nextPage }
}

/** Appends a "[…]" link to the next page, which marks the text as cut short. */
export const withLinkToRest = (html: string, nextPage: string | null): string =>
  html && nextPage ? `${html}<p><a href="${escape(nextPage)}">[…]</a></p>` : html
