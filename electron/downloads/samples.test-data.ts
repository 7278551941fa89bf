import type { Rig } from '../testing/rig'
import { type Post, posts, rss } from '../testing/samples'

export const SENTENCE =
  'I cut the scion in winter and keep it cold, until the sap rises in the stock and the buds swell.'

export const paragraphs = (count: number) => `<p>${SENTENCE} See <a href="/tools">my tools</a>.</p>`.repeat(count)

export const withText = (html: string, items: Post[]) => items.map((item) => ({ ...item, html }))

export const excerpts = (...range: Parameters<typeof posts>) => withText(`<p>${SENTENCE} […]</p>`, posts(...range))

/** A post's own page. By default it ends with the word "beeswax", which no excerpt has. */
export const pageOf = ({ title }: Post, html = `${paragraphs(20)}<p>Seal with beeswax.</p>`) => ({
  body: `<title>${title}</title><article><h1>${title}</h1>${html}</article>`,
})

/** Serves each post's page, and returns a feed of the posts. */
export function servePages(rig: Rig, items: Post[], html?: string) {
  for (const item of items) rig.web.serve({ [item.link]: pageOf(item, html) })
  return rss(items)
}

/** The numbers of the posts whose pages were requested, in order. */
export const pagesAsked = (rig: Rig) =>
  rig.web.requests.flatMap(({ url }) => /grafting\/(\d+)/.exec(url)?.slice(1).map(Number) ?? [])
