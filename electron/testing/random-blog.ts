import { HOUR } from '../../shared/time'
import type { FakeWeb, Page } from './fake-web'
import { FEED, HOME, type Post, rss, timeElement } from './samples'

export interface BlogTraits {
  /** What its feed is sorted by, or `null` if it has none. */
  feedOrder: 'date' | 'touchedAt' | 'writtenAt' | null
  perPage: number
  pinsAt: 'top' | 'bottom'
  hasPager: boolean
  listsDates: boolean
  sitemap: 'none' | 'with dates' | 'by name'
  refusesPosts: boolean
}

export interface BlogPost extends Post {
  date: number
  writtenAt: number
  touchedAt: number
}

/** A blog whose author publishes, pins, edits and backdates. */
export class RandomBlog {
  readonly posts: BlogPost[] = []
  pinned: BlogPost[] = []
  readonly everPinned = new Set<BlogPost>()

  constructor(
    web: FakeWeb,
    readonly traits: BlogTraits,
  ) {
    web.serve({ [new URL(HOME).hostname]: ({ url }) => this.answer(new URL(url)) })
  }

  publish(now: number, date = now) {
    const n = this.posts.length + 1
    const html = `<p>${`Tree ${n} took its graft in the end, after a cold and doubtful spring. `.repeat(20)}</p>`
    const post = { title: `Grafting ${n}`, link: `${HOME}posts/grafting-${n}/`, html }
    this.posts.push({ ...post, date, writtenAt: now, touchedAt: now })
  }

  edit(post: BlogPost, now: number) {
    Object.assign(post, { html: `${post.html}<p>Revised in hour ${Math.round(now / HOUR)}.</p>`, touchedAt: now })
  }

  pin(post: BlogPost) {
    this.everPinned.add(post)
    this.pinned = [...new Set([post, ...this.pinned])].slice(0, 2)
  }

  private page(number: number, order: 'date' | 'touchedAt' | 'writtenAt') {
    const { perPage, pinsAt } = this.traits
    const page = this.posts.toSorted((a, b) => b[order] - a[order]).slice((number - 1) * perPage, number * perPage)
    if (number > 1) return page
    const rest = page.filter((post) => !this.pinned.includes(post))
    return pinsAt === 'top' ? [...this.pinned, ...rest] : [...new Set([...page, ...this.pinned])]
  }

  private answer({ href, pathname }: URL): Page {
    const { feedOrder, hasPager, sitemap, refusesPosts } = this.traits
    if (href === FEED && feedOrder) return rss(this.page(1, feedOrder))
    if (pathname === '/sitemap.xml' && sitemap !== 'none') return this.sitemap()
    const number = pathname === '/' ? 1 : hasPager && Number(/^\/page\/(\d+)\/$/.exec(pathname)?.[1])
    if (number) return this.list(number)
    const post = this.posts.find(({ link }) => link === href)
    if (!post || refusesPosts) return { status: post ? 403 : 404 }
    return {
      body: `<title>${post.title}</title><article><h1>${post.title}</h1>${timeElement(post.date)}${post.html}</article>`,
    }
  }

  private list(number: number): Page {
    const { hasPager, listsDates, perPage } = this.traits
    const entries = this.page(number, 'date').map(
      ({ link, title, date }) =>
        `<article><h2><a href="${link}">${title}</a></h2>${listsDates ? timeElement(date) : ''}</article>`,
    )
    const older = hasPager && number * perPage < this.posts.length ? `<a href="/page/${number + 1}/">Older</a>` : ''
    return { body: `<title>Orchard Diary</title><main>${entries.join('')}${older}</main>` }
  }

  private sitemap(): Page {
    const entries = this.posts.map(({ link, touchedAt }) => {
      const modified =
        this.traits.sitemap === 'with dates' ? `<lastmod>${new Date(touchedAt).toISOString()}</lastmod>` : ''
      return `<url><loc>${link}</loc>${modified}</url>`
    })
    return { body: `<urlset>${(this.traits.sitemap === 'by name' ? entries.toSorted() : entries).join('')}</urlset>` }
  }
}
