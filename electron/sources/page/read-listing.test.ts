import { expect, it } from 'vitest'
import { listedPosts } from './listed-posts'
import { readListing } from './read-listing'

const HOME = 'https://orchard.example/'
const read = (html: string, url = HOME) =>
  readListing({ bytes: new TextEncoder().encode(html), url, contentType: 'text/html; charset=utf-8' })
const NAMES = ['pruning-in-the-rain', 'a-late-frost-again', 'what-the-bees-did']
const forEachPost = (write: (name: string, day: number) => string) =>
  NAMES.map((name, index) => write(name, 23 - index)).join('')
const NAV = '<nav><a href="/about/">About the orchard</a><a href="/shop/">Our little farm shop</a></nav>'
const names = (html: string) => listedPosts(read(NAV + html)).map(({ url }) => /([^/]+)\/?$/.exec(url)?.[1])
const days = (html: string) =>
  listedPosts(read(html)).map(({ date }) => date && new Date(date).toISOString().slice(0, 10))

it.each<[string, (name: string, day: number) => string]>([
  ['headings', (name) => `<div><h2><a href="/${name}/">${name}</a></h2><a href="/${name}/">Read more</a></div>`],
  ['dated lines', (name, day) => `<li>${day} May 2026 <a href="/${name}">${name}</a></li>`],
  ['cards', (name) => `<a href="/${name}/"><img src="a.png"><h3>${name}</h3><p>Some words.</p></a>`],
  ['links laid over cards', (name) => `<article><h2>${name}</h2><a href="/${name}/"></a></article>`],
  ['a table', (name, day) => `<table><tr><td>2026-05-${day}</td><td><a href="/${name}">${name}</a></td></tr></table>`],
  ['cards with a year', (name) => `<a href="/${name}/"><span>${name.slice(2, 6)}</span><span>2026</span></a>`],
  ['bare links into a blog’s folder', (name) => `<li><a href="/blog/${name}">${name}</a></li>`],
  [
    'whole posts that link to others',
    (name) =>
      `<article><h1><a href="/${name}/">${name}</a></h1><ul><li><a href="/2020/01/02/old-${name}/">An older post, ${name}</a></ul><a href="/tags/pears/">pears</a></article>`,
  ],
])('finds posts that are listed as %s', (_, write) => expect(names(forEachPost(write))).toEqual(NAMES))

it('includes a featured post, and puts it first', () => {
  const featured = '<section><h1><a href="/posts/the-newest/">The newest of them all</a></h1></section>'
  expect(names(featured + forEachPost((name) => `<div><h3><a href="/posts/${name}/">${name}</a></h3></div>`))).toEqual([
    'the-newest',
    ...NAMES,
  ])
})

it('finds no posts in a menu, in prose, or on other sites', () => {
  expect(
    names(forEachPost((name) => `<p>We have long meant to say something about <a href="/${name}">${name}</a>.</p>`)),
  ).toEqual([])
  expect(names(`<footer>${forEachPost((name) => `<a href="/${name}">${name}</a>`)}</footer>`)).toEqual([])
  expect(names(forEachPost((name) => `<h2><a href="https://other.example/${name}">${name}</a></h2>`))).toEqual([])
})

it.each(['23 mai 2026', 'May 23rd, 2026', '2026年5月23日', '23.05.2026', '23 de mayo de 2026', '23 мая 2026'])(
  'reads the date %s',
  (date) =>
    expect(days(forEachPost((name) => `<div><h2><a href="/${name}">${name}</a></h2><i>${date}</i></div>`))[0]).toBe(
      '2026-05-23',
    ),
)

it('gives each post its own date in a list with no wrapper around each post', () => {
  const expected = ['2026-05-23', '2026-05-22', '2026-05-21']
  expect(days(forEachPost((name, day) => `<p>2026-05-${day}</p><h2><a href="/${name}">${name}</a></h2>`))).toEqual(
    expected,
  )
  expect(days(forEachPost((name, day) => `<h2><a href="/${name}">${name}</a></h2><p>2026-05-${day}</p>`))).toEqual(
    expected,
  )
})

it.each([
  ['page/2/', '<a href="/">1</a><a href="/page/9/">9</a><a href="/page/3/">3</a>', 'page/3/'],
  ['', '<a href="index2.html">»</a>', 'index2.html'],
  ['index-6.html', '<a href="index-7.html">Newer posts</a><a href="index-5.html">Older posts</a>', 'index-5.html'],
  ['blog/2/', '<a href="/blog/">1</a><a href="/blog/3/">3</a>', 'blog/3/'],
  ['', '<a href="/search?updated-max=2026">Older Posts</a>', 'search?updated-max=2026'],
])('finds the older page from /%s', (path, pager, next) => expect(read(pager, HOME + path).next).toBe(HOME + next))

it('orders archive links before blog links, and year pages oldest first', () => {
  const listing = read(
    '<a href="/blog/">Blog</a><a href="/x/">归档</a><a href="/2026/">2026</a><a href="/2026/05/">May</a><a href="/2019/03/">March</a>',
  )
  expect(listing.indexes).toEqual([`${HOME}x/`, `${HOME}blog/`])
  expect(listing.periods).toEqual([`${HOME}2019/03/`, `${HOME}2026/`])
})

it('gives an empty listing for a page nested beyond the limit, and for a picture', () => {
  expect(read('<div>'.repeat(5000)).groups).toEqual([])
  expect(readListing({ bytes: new Uint8Array([255, 216]), url: HOME, contentType: 'image/jpeg' }).groups).toEqual([])
})

it('limits a site’s name to the length of a feed’s title', () => {
  expect(read(`<title>${'Orchard '.repeat(5000)}</title>`).siteTitle).toHaveLength(300)
})

const titles = (html: string, url?: string) => listedPosts(read(html, url)).map(({ title }) => title)

it.each<[string, (name: string, day: number) => string]>([
  [
    'its year and tags',
    (name) => `<a href="/posts/${name}"><span>${name}</span><span>2026</span><span>#pears</span></a>`,
  ],
  [
    'a date, a category and a summary',
    (name, day) =>
      `<a href="/posts/${name}"><div>${day} May 2026</div><b></b><p>Trees</p><div>${name}</div><p>On day ${day}.</p></a>`,
  ],
  [
    'a subtitle',
    (name, day) => `<a href="/posts/${name}"><p class="subtitle">Day ${day}</p><p class="title">${name}</p></a>`,
  ],
  ['"Read more"', (name, day) => `<li><h2>${name}</h2>${day} May 2026 <a href="/${name}">Read more</a></li>`],
])('separates a card’s title from %s', (_, write) => expect(titles(forEachPost(write))).toEqual(NAMES))

it('distinguishes numbered posts from the numbered pages of a list', () => {
  const rows = forEachPost((name, day) => `<li><a href="/blog/${day}">${name}</a> ${day} May 2026</li>`)
  const listing = read(
    `<ul>${rows}<li><a href="/blog/2">➡</a></li><li><a href="/blog/3">Last</a></li></ul>`,
    `${HOME}blog`,
  )
  expect(listedPosts(listing).map(({ title }) => title)).toEqual(NAMES)
  expect(listing.next).toBe(`${HOME}blog/2`)
})

it('does not mistake a filter of the list for a post', () => {
  const filters = ['Pears and quinces', 'Bees and wasps', 'Frost and hail', 'Tools and sheds'].map(
    (name) => `<h3><a href="/diary?category=${name}">${name}</a></h3>`,
  )
  const rows = forEachPost((name, day) => `<li><a href="/diary/${name}?category=x">${name}</a> ${day} May 2026</li>`)
  expect(names(filters.join('') + rows).slice(-3)).toEqual(NAMES)
  expect(titles(filters.join('') + rows, `${HOME}diary`)).toEqual(NAMES)
})

it('takes the order of day and month from an unambiguous date in the same list', () => {
  const written = ['18/9/2022', '8/2/2022', '3/1/2022']
  expect(days(forEachPost((name, day) => `<li><a href="/${name}">${name}</a> ${written[23 - day]}</li>`))[1]).toBe(
    '2022-02-08',
  )
})

it('does not take a list’s translation for its archive', () => {
  const rows = forEachPost((name) => `<h2><a href="/posts/${name}">${name}</a></h2>`)
  const links = '<a href="/blog.fr.html">Mon blog</a><a href="/archive">Archive</a>'
  expect(read(links + rows, `${HOME}blog.html`).indexes).toEqual([`${HOME}archive`])
  expect(read(links).indexes).toContain(`${HOME}blog.fr.html`)
})

it.each([
  ['<title>Home | Ada’s Orchard</title>', 'Ada’s Orchard'],
  ['<title>Home</title><meta property="og:site_name" content="Home"><a href="/">Ada’s Orchard</a>', 'Ada’s Orchard'],
  ['<title>Pears and bees - Ada’s Orchard</title><a href="/">Ada’s Orchard</a>', 'Ada’s Orchard'],
  ['<title>Create Next App</title><h1>Ada’s Orchard</h1>', 'Ada’s Orchard'],
  ['<title>All posts | Notes</title><a href="/">Notes</a>', 'Notes'],
  ['<title>Blog</title><ul><li><a href="/">Start</a></ul>', ''],
])('finds the site’s name in %s', (html, name) => expect(read(html).siteTitle).toBe(name))

it('picks the link to the blog, and not to its sections or its archive', () => {
  const links = ['/archive', '/notes', '/blog', '/blog/journal'].map((path) => `<a href="${path}">Go</a>`)
  expect(read(links.join('')).blog).toBe(`${HOME}blog`)
})

it('leaves out portfolio cards that have the same markup as the posts', () => {
  const cardsIn = (folder: string) =>
    forEachPost((name) => `<div><h3><a href="/${folder}/${name}">${name}</a></h3></div>`)
  expect(names(cardsIn('portfolio') + cardsIn('blog'))).toEqual(NAMES)
})
