import { expect, it } from 'vitest'
import { readPost } from './read-post'

const HOME = 'https://orchard.example/'
const PROSE = `<p>${'The graft took in the end, after a cold and doubtful spring. '.repeat(12)}</p>`
const read = (html: string, path = 'frost/') =>
  readPost(
    { bytes: new TextEncoder().encode(html), url: HOME + path, contentType: null },
    { url: HOME + path, title: '', date: null },
  )
function postIn(html: string, path?: string) {
  const page = read(html, path)
  if (page.kind !== 'post') throw new Error(page.kind)
  return page.post
}

it('takes the title, date and author that JSON-LD gives', () => {
  const data = {
    '@graph': [
      {
        '@type': 'BlogPosting',
        headline: 'Frost &amp; fog',
        datePublished: '2026-05-23T08:00:00Z',
        author: { name: 'Ada' },
      },
    ],
  }
  expect(postIn(`<script type="application/ld+json">${JSON.stringify(data)}</script>${PROSE}`)).toMatchObject({
    title: 'Frost & fog',
    date: Date.UTC(2026, 4, 23, 8),
    author: 'Ada',
  })
})

it('takes the post’s heading and not the site’s, and its publication date and not its revision date', () => {
  const html = `<title>Frost | The Orchard Diary</title><h1><a href="/">The Orchard Diary</a></h1>
    <article><h2>Frost</h2><p><span class="updated">1 June 2026</span> <span>23 May 2026</span></p>${PROSE}</article>`
  expect(postIn(html)).toMatchObject({ title: 'Frost', date: Date.UTC(2026, 4, 23) })
})

it('trusts the address over a date that contradicts it', () => {
  expect(postIn(`<h1>Frost</h1><p>04/06/2026</p>${PROSE}`, '2026/06/04/frost/').date).toBe(Date.UTC(2026, 5, 4))
})

it('keeps every section of the text, and leaves out comments and the sidebar', () => {
  const sections = ['One', 'Two', 'Three'].map(
    (name) => `<div><h2>${name}</h2><div>${PROSE}<p>End of ${name}.</p></div></div>`,
  )
  const { html } = postIn(
    `<div><h1>Frost</h1>${sections.join('')}<div id="comments"><p>Nice post</p></div></div><aside>Blogroll</aside>`,
  )
  expect(html.match(/End of \w+|Nice post|Blogroll/g)).toEqual(['End of One', 'End of Two', 'End of Three'])
})

it('keeps a post that is only a picture', () => {
  expect(postIn('<article><h1>Frost</h1><img src="frost.jpg"></article>').html).toContain('frost.jpg')
})

it('recognises a redirecting page and a list', () => {
  expect(read('<meta http-equiv="refresh" content="0; url=/new/">')).toEqual({ kind: 'moved', url: `${HOME}new/` })
  expect(read(PROSE, 'tags/pears/')).toEqual({ kind: 'other' })
})

it('limits a page’s fields to the same lengths as a feed’s', () => {
  const long = 'frost '.repeat(5000)
  const post = postIn(`<html lang="${long}"><article><h1>${long}</h1><a rel="tag">${long}</a>${PROSE}</article></html>`)
  expect([post.title.length, post.categories[0]?.length, post.language]).toEqual([1000, 100, null])
})

it('prefers the date beside the heading to the time of the build, but not to an earlier declared one', () => {
  const dateWith = (declared: string) =>
    postIn(`<meta property="article:published_time" content="${declared}"><h1>Frost</h1><p>23 May 2024</p>${PROSE}`)
      .date
  expect(dateWith('2026-05-01T10:11:12Z')).toBe(Date.UTC(2024, 4, 23))
  expect(dateWith('2024-05-23T08:00:00Z')).toBe(Date.UTC(2024, 4, 23, 8))
  expect(dateWith('2020-01-02T00:00:00Z')).toBe(Date.UTC(2020, 0, 2))
})

it.each(['', 'And what it did to the pears'])(
  'does not take the subtitle for the title, when the post is listed as "%s"',
  (title) => {
    const html = `<title>Frost: and what it did to the pears</title><h1>Frost</h1><h2>And what it did to the pears</h2>${PROSE}`
    const url = `${HOME}frost/`
    const page = readPost({ bytes: new TextEncoder().encode(html), url, contentType: null }, { url, title, date: null })
    expect(page).toMatchObject({ post: { title: 'Frost' } })
  },
)

it('recognises a page of a list whose address looks like a post’s', () => {
  const rows = ['frost', 'hail'].map((name) => `<h2><a href="/blog/${name}">${name}</a></h2><p>23 May 2026</p>`)
  expect(read(`${rows.join('')}<a href="/blog/3">3</a>`, 'blog/2')).toEqual({ kind: 'other' })
})

it('distinguishes a section’s page from a short post with a list of others below it', () => {
  const rows = ['frost', 'hail', 'fog'].map(
    (name) => `<li><h2><a href="/blog/${name}">${name}</a></h2><p>23 May 2026</p>`,
  )
  const pageWith = (body: string) =>
    read(`<main><h1>Weather</h1>${body}<ul>${rows.join('')}</ul></main>`, 'blog/weather')
  const bodies = ['<p>Page 1 of 2</p>', '<img src="sky.jpg">', PROSE]
  expect(bodies.map((body) => pageWith(body).kind)).toEqual(['other', 'post', 'post'])
})

it('takes no date from a quotation below the heading', () => {
  const html = `<div><p>1 June 2026</p><h1>May</h1><div><q>2026-05-01 to 2026-05-31</q></div></div>${PROSE}`
  expect(postIn(html).date).toBe(Date.UTC(2026, 5, 1))
})

it('does not take a post for a redirect because one of its buttons sets the location', () => {
  const script = `<script>back.onclick = () => { location.href = '/' }</script>`
  expect([read(`<h1>Frost</h1>${PROSE}${script}`).kind, read(script).kind]).toEqual(['post', 'moved'])
})

it('does not use a revision date as the publication date, even if the page and its list declare it', () => {
  const url = `${HOME}frost/`
  const html = `<meta property="article:published_time" content="2026-06-07T00:00:00Z"><div><div><time datetime="2026-06-01">1</time>
    <span>Update <time datetime="2026-06-07T00:00:00Z">7</time></span></div><h1>Frost</h1></div>${PROSE}`
  const listed = { url, title: 'Frost', date: Date.UTC(2026, 5, 7) }
  const page = readPost({ bytes: new TextEncoder().encode(html), url, contentType: null }, listed)
  expect(page).toMatchObject({ post: { date: Date.UTC(2026, 5, 1) } })
})
