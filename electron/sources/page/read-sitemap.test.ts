import { expect, it } from 'vitest'
import { readSitemap } from './read-sitemap'

it.each(['/', '/tagebuch/', '/productivity/'])(
  'takes only the sitemaps that may hold posts from an index in %s',
  (folder) => {
    const home = `https://orchard.example${folder}`
    const parts = ['post-sitemap.xml', 'post_tag-sitemap.xml', 'authors/sitemap.xml'].map((name) => home + name)
    const index = `<sitemapindex>${parts.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`
    const document = { bytes: new TextEncoder().encode(index), url: `${home}sitemap.xml`, contentType: null }
    expect(readSitemap(document, [], 10).sitemaps).toEqual([parts[0]])
  },
)

it('takes the blog’s posts from a sitemap on another host, with their dates, and no page of its pager', () => {
  const urls = ['https://orchard.example/blog/hail', 'https://orchard.example/blog/2', 'https://other.example/blog/a']
  const text = `<urlset>${urls.map((url) => `<url><loc>${url}</loc><lastmod>2026-05-23</lastmod></url>`).join('')}</urlset>`
  const document = { bytes: new TextEncoder().encode(text), url: 'https://files.example/map.xml', contentType: null }
  expect(readSitemap(document, ['https://orchard.example/blog/frost'], 10)).toMatchObject({
    pages: [urls[0]],
    modified: { [urls[0]]: Date.UTC(2026, 4, 23) },
  })
})

it('reads addresses with brackets, in CDATA too', () => {
  const [plain, wrapped] = ['[one]-frost', '[two]-hail'].map((name) => `https://orchard.example/blog/${name}`)
  const text = `<urlset><url><loc>${plain}</loc></url><url><loc><![CDATA[${wrapped}]]></loc></url></urlset>`
  const document = { bytes: new TextEncoder().encode(text), url: 'https://orchard.example/map.xml', contentType: null }
  expect(readSitemap(document, [], 10).pages).toEqual([plain, wrapped])
})
