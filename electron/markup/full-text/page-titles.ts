import { wordsOf } from '../../text/words'
import { lineOf } from './dom'
import { shareFound } from './word-overlap'

const SEPARATOR = /\s[|·•»–—-]\s|:\s|[|｜_]/

/** Whether a page's title is that of a post. Sites add their own name to it, before or after. */
export function titlesMatch(pageTitle: string, title: string): boolean {
  if (pageTitle === title) return title !== ''
  const wanted = wordsOf(title)
  return [pageTitle, ...pageTitle.split(SEPARATOR)].some((part) => {
    const words = wordsOf(part)
    return shareFound(wanted, words) >= 0.7 && shareFound(words, wanted) >= 0.5
  })
}

export const metaOf = (document: Document, name: string): string =>
  document.querySelector(`meta[property="${name}"], meta[name="${name}"]`)?.getAttribute('content')?.trim() ?? ''

/** The titles in a page's head. */
export const declaredTitles = (document: Document): string[] =>
  [
    metaOf(document, 'og:title'),
    metaOf(document, 'twitter:title'),
    document.querySelector('title')?.textContent ?? '',
  ].filter(Boolean)

function leadsHome(heading: Element): boolean {
  const href = (heading.querySelector('a[href]') ?? heading.closest('a[href]'))?.getAttribute('href')
  return /^(?:(?:https?:)?\/\/[^/]+\/?|\/|(?:\.\.?\/?)+)(?:index\.html?)?$/.test(href ?? '')
}

/** The heading of a page's article: one that repeats `knownTitle` or the page's own title, or else its only `h1`. */
export function titleHeading(document: Document, knownTitle: string): Element | undefined {
  const siteName = metaOf(document, 'og:site_name')
  const headings = [...document.body.querySelectorAll('h1, h2, h3, .entry-title, .post-title, .p-name')].filter(
    (heading) =>
      !heading.closest('nav, aside, footer') && !leadsHome(heading) && !['', siteName].includes(lineOf(heading)),
  )
  const h1s = headings.filter(({ localName }) => localName === 'h1')
  const names = [knownTitle, ...declaredTitles(document)].filter(Boolean)
  const matchingTitle = (some: Element[]): Element | undefined =>
    names
      .values()
      .map((name) => some.find((heading) => titlesMatch(name, lineOf(heading))))
      .find(Boolean)
  // A page whose title is just the site's name may have that name as its `h1` too, above the article's own heading.
  const isH1SiteName = !h1s.some((each) => each.closest('article, main') || titlesMatch(knownTitle, lineOf(each)))
  const hasKnownTitle = (heading: Element): boolean =>
    lineOf(heading) === knownTitle && !heading.querySelector('a[href]')
  return (
    (isH1SiteName ? headings.find(hasKnownTitle) : undefined) ??
    matchingTitle(h1s) ??
    matchingTitle(headings.slice(0, 1).concat(h1s.length === 1 && h1s[0]?.closest('article, main') ? [] : headings)) ??
    (h1s.length === 1 ? h1s[0] : h1s.find((each) => each.closest('article, main')))
  )
}
