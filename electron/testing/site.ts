import { DAY } from '../../shared/time'
import type { FakeWeb, Page } from './fake-web'
import { countDown, FEED, HOME, type Post, rss, START, timeElement } from './samples'

const PER_PAGE = 10

/** A blog with pages: a pager, a page for each post, and a feed of the latest ten. Tests change its fields as they go. */
export class Site {
  title = 'Orchard Diary'
  topic = 'Grafting'
  /** Posts 1 to `count`, one a day; post 300 is published at `START`. */
  count = 35
  hasFeed = true
  /** How the feed offers older posts, if it does: by a `rel="next"` link, or by WordPress's `?paged=`. */
  paging: 'next' | 'wordpress' | null = null
  /** Whether the front page and `/page/N/` list the posts. */
  hasList = true
  showsDates = true
  oldestFirst = false
  perPage = PER_PAGE
  pathOf = (n: number) => `posts/grafting-${n}/`
  /** The reply for an address that the site does not have. */
  missing: Page = { status: 404 }
  /** Replies that take the place of the site's own, by path. */
  readonly overrides = new Map<string, Page | (() => Page | Promise<Page>)>()

  constructor(
    private readonly web: FakeWeb,
    private readonly home = HOME,
  ) {
    web.serve({ [new URL(home).hostname]: ({ url }) => this.answer(new URL(url)) })
  }

  post = (n: number): Post => ({
    title: `${this.topic} ${n}`,
    link: this.home + this.pathOf(n),
    guid: this.paging === 'wordpress' ? `${HOME}?p=${n}` : `tag:orchard.example,2026:${this.topic}${n}`,
    date: START - (300 - n) * DAY,
    html: `<p>${`${this.topic === 'Grafting' ? 'Tree' : this.topic} ${n} took its graft in the end, after a cold and doubtful spring. `.repeat(20)} scion${n}x</p>`,
  })

  /** A page that lists these posts, to use as an override. `more` is HTML that follows the list. */
  listOf(numbers: number[], { dated = true, more = '' } = {}): Page {
    const entry = ({ title, link, date }: Post) =>
      `<article><h2><a href="${link}">${title}</a></h2>${dated ? timeElement(date) : ''}</article>`
    return { body: `<title>${this.title}</title><main>${numbers.map(this.post).map(entry).join('')}</main>${more}` }
  }

  /** The addresses of these posts, oldest first. */
  links = (first = 1, last = this.count) =>
    countDown(last, first)
      .map((n) => this.post(n).link)
      .toReversed()

  /** The paths that were requested, except robots.txt and the icon. */
  get asked() {
    return this.web.requests.map(({ url }) => url.replace(HOME, '/')).filter((path) => !/robots|favicon/.test(path))
  }

  private numbersOn(page: number, size: number) {
    const first = this.count - (page - 1) * size
    return Array.from({ length: Math.max(0, Math.min(size, first)) }, (_, index) => first - index)
  }

  private answer(url: URL): Page | Promise<Page> {
    const override = this.overrides.get(url.pathname)
    if (override) return typeof override === 'function' ? override() : override
    if (url.origin + url.pathname === FEED) return this.feed(url.searchParams)
    const page = url.pathname === '/' ? 1 : Number(/^\/page\/(\d+)\/$/.exec(url.pathname)?.[1])
    if (page) return this.list(page)
    const n = Number(/(\d+)\D*$/.exec(url.pathname)?.[1])
    if (!(n <= this.count) || url.pathname !== `/${this.pathOf(n)}`) return this.missing
    const { title, date, html } = this.post(n)
    return this.page(
      `${title} | ${this.title}`,
      `<article><h1>${title}</h1>${timeElement(date)}<div>${html}</div></article>`,
    )
  }

  private feed(query: URLSearchParams): Page {
    const page = Number((this.paging && query.get(this.paging === 'next' ? 'part' : 'paged')) ?? 1)
    const numbers = this.numbersOn(page, PER_PAGE)
    if (!this.hasFeed || numbers.length === 0) return { status: 404 }
    const hasOlder = this.paging === 'next' && !numbers.includes(1)
    const head = hasOlder ? `<atom:link rel="next" href="feed.xml?part=${page + 1}"/>` : ''
    return rss(numbers.map(this.post), { title: this.title, head })
  }

  private list(page: number): Page {
    const numbers = this.hasList ? this.numbersOn(page, this.perPage) : []
    if (this.oldestFirst) numbers.reverse()
    const entry = ({ title, link, date }: Post) =>
      `<article><h2><a href="${link}">${title}</a></h2>${this.showsDates ? timeElement(date) : ''}<a href="/tags/pears/">pears</a></article>`
    const older = numbers.length > 0 && !numbers.includes(1) ? `<a href="/page/${page + 1}/">Older</a>` : ''
    return this.page(this.title, numbers.map(this.post).map(entry).join('') + older)
  }

  private page(title: string, main: string): Page {
    const feed = this.hasFeed ? `<link rel="alternate" type="application/rss+xml" href="${FEED}">` : ''
    const nav = '<nav><a href="/">Home</a><a href="/about/">About</a></nav>'
    return { body: `<!doctype html><title>${title}</title>${feed}${nav}<main>${main}</main>` }
  }
}

/** The titles of posts `first` to `last`, newest first. */
export const titles = (first: number, last: number) => countDown(last, first).map((n) => `Grafting ${n}`)

export const sitemap = (urls: string[]) =>
  `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`

export const sitemapIndex = (urls: string[]) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`
