import { Uint8ArrayReader } from '@zip.js/zip.js/lib/zip-core-custom.js'
import { strFromU8, unzipSync } from 'fflate'
import { XMLValidator } from 'fast-xml-parser'
import { expect, test, vi } from 'vitest'
import { t } from '../../../shared/translate'
import type { ExportedArticle } from '../page'
import { exported } from '../samples.test-data'
import { type Book, writeEpub } from './write-epub'

const picture = (type: string) => ({ type, bytes: Buffer.from(type) })

async function written(articles: Book['articles'], more: Partial<Book> = {}, signal = new AbortController().signal) {
  const chunks: Uint8Array[] = []
  const book = { title: 'Sea', madeAt: 0, articles, picture: async () => null, redraw: async () => null, ...more }
  const report = await writeEpub(async (bytes) => void chunks.push(bytes), book, signal)
  const bytes = Buffer.concat(chunks)
  const files = Object.entries(unzipSync(bytes)).map(([name, content]) => [name, strFromU8(content)] as const)
  return { report, bytes, files: Object.fromEntries(files) }
}

async function textOf(html: string) {
  const { files } = await written([exported(html)])
  return /<div dir="auto">(.*)<\/div><\/body>/s.exec(files['book/article-1.xhtml']!)![1]
}

test('a book begins with its media type, uncompressed and with its size', async () => {
  const { bytes } = await written([exported('<p>A</p>')])
  expect(bytes.toString('latin1', 30, 58)).toBe('mimetypeapplication/epub+zip')
  expect([bytes.readUInt16LE(6), bytes.readUInt16LE(8), bytes.readUInt32LE(18)]).toEqual([0, 0, 20])
})

test('a book that would pass the 4 GB of a plain ZIP file is refused', async () => {
  using _ = vi.spyOn(Uint8ArrayReader.prototype, 'init').mockImplementation(async function () {
    this.size = 2 ** 32
  })
  await expect(written([exported('<p>A</p>')])).rejects.toThrow(t('export.bookTooLarge'))
})

test.each([1, 5, 12])('a write that fails after %i others fails the export with its own error', async (count) => {
  const diskFull = new Error('The disk is full')
  let writes = 0
  const write = async () => {
    if (writes++ === count) throw diskFull
  }
  const book = {
    title: 'Sea',
    madeAt: 0,
    articles: [exported('<p>A</p>')],
    picture: async () => null,
    redraw: async () => null,
  }
  await expect(writeEpub(write, book, new AbortController().signal)).rejects.toBe(diskFull)
})

test('the contents list the articles by year, and every file is well formed whatever the titles hold', async () => {
  const title = '<b>Fish & "chips"\u0001\ud800'
  const later = { title: '', publishedAt: new Date(2025, 5).getTime() }
  const { files } = await written([exported('<p>A&nbsp;B<br></p>', { title }), exported('', later)], { title })
  const labels = [...files['book/contents.xhtml']!.matchAll(/<a [^>]*>(.*?)<\/a>/g)].map(([, label]) => label)
  expect(labels).toEqual(['2024', '&lt;b&gt;Fish &amp; &quot;chips&quot;\ufffd', '2025', 'Untitled'])
  for (const [name, content] of Object.entries(files)) {
    if (/\.(xhtml|opf|ncx|xml)$/.test(name)) expect(XMLValidator.validate(content), name).toBe(true)
  }
})

test('a picture goes in once, one that e-readers lack is converted, and a missing one becomes a link', async () => {
  const html = '<img src="/a.png"><img src="/b.webp"><img src="/gone.png" alt="The quay">'
  const types: Record<string, string> = { '/a.png': 'image/png', '/b.webp': 'image/webp' }
  const { files, report } = await written([exported(html), exported(html)], {
    picture: async (url) => (types[new URL(url).pathname] ? picture(types[new URL(url).pathname]!) : null),
    redraw: async () => picture('image/jpeg'),
  })
  expect(Object.keys(files).filter((name) => name.includes('picture'))).toEqual([
    'book/picture-1.png',
    'book/picture-2.jpg',
  ])
  expect(files['book/package.opf']).toContain('href="picture-2.jpg" media-type="image/jpeg"')
  expect(files['book/article-2.xhtml']).toContain(
    '<img src="picture-1.png" alt=""/><img src="picture-2.jpg" alt=""/><a href="https://harbour.example/gone.png">[The quay]</a>',
  )
  expect(report).toEqual({ articles: 2, missingPictures: 1 })
})

test.each([
  ['<em><p>a</p></em>', '<div class="em"><p>a</p></div>'],
  ['<pre><div>a</div></pre>', '<pre><span class="block div">a</span></pre>'],
  ['<li>a</li>', '<div class="li">a</div>'],
  ['<ul><li>a</li><ul><li>b</li></ul></ul>', '<ul><li>a<ul><li>b</li></ul></li></ul>'],
  [
    '<table>a<td align="left" colspan="0">b</td></table>',
    '<table><tbody><tr><td>a</td></tr><tr><td>b</td></tr></tbody></table>',
  ],
  ['<dl><dd>a</dd></dl>', '<div class="dl"><div class="dd">a</div></div>'],
  ['<a href="#n:1">1</a><p id="n:1">a</p><p id="n:1">b</p>', '<a href="#a0">1</a><p id="a0">a</p><p>b</p>'],
  ['<a href="/a|b%#c#d">a</a>', '<a href="https://harbour.example/a%7Cb%25#c%23d">a</a>'],
  ['<audio src="/a.mp3"></audio>', '<a href="https://harbour.example/a.mp3">[Audio]</a>'],
])('%s is made valid', async (html, valid) => expect(await textOf(html)).toBe(valid))

test('a chapter with a formula is declared as MathML, and a fraction that lacks a part becomes a row', async () => {
  const { files } = await written([exported('<math><mfrac><mi>x</mi></mfrac></math>')])
  expect(files['book/article-1.xhtml']).toContain('<mrow><mi>x</mi></mrow></math>')
  expect(files['book/package.opf']).toMatch(/article-1\.xhtml" [^>]*properties="mathml"/)
})

test('TeX is typeset, but not in code, nor where it is invalid', async () => {
  const text = await textOf('<p>Let $x^2$ be <code>$y^2$</code> or $\\nosuch{a}$.</p><p>$$<br>a_1<br>$$</p>')
  expect(text).toMatch(/^<p>Let <math [^>]*><msup><mi>x<\/mi><mn>2<\/mn><\/msup><\/math> be <code>\$y\^2\$/)
  expect(text).toMatch(/or \$\\nosuch\{a\}\$\.<\/p><p><math [^>]*display="block"/)
})

test('cancelling does not wait for a picture that never comes', async () => {
  const control = new AbortController()
  const articles: ExportedArticle[] = [exported('<img src="/slow.png">')]
  const slow = () => (control.abort(), new Promise<never>(() => {}))
  await expect(written(articles, { picture: slow }, control.signal)).rejects.toThrow(/abort/)
})

const HEBREW = 'iPhone בנמל: הספינה יצאה מהנמל לפני עלות השחר וחיכתה לגאות.'

test.each([
  ['he', HEBREW, 'he', 'rtl'],
  [null, HEBREW, 'he', 'rtl'],
  ['en-US', HEBREW, 'he', 'rtl'],
  [null, 'غادرت السفينة الميناء قبل الفجر وانتظرت المد في عرض البحر حتى الصباح.', 'ar', 'rtl'],
  [null, 'کشتی پیش از سپیده‌دم بندر را ترک کرد و در دریا منتظر بالا آمدن آب ماند.', 'fa', 'rtl'],
  [null, 'Der Lotse kam vor Sonnenaufgang an Bord und brachte das Schiff ohne Schlepper an den Kai.', 'de', 'ltr'],
  ['und', 'The pilot boards two miles out, in any weather, and takes the wheel from there to the quay.', 'en', 'ltr'],
  [null, '水先案内人は夜明け前に乗船しました。', 'ja', 'ltr'],
  [null, '今天港口有大雾。', 'zh', 'ltr'],
  ['en_GB', 'Fog.', 'en-GB', 'ltr'],
  [null, 'Fog.', 'und', 'ltr'],
])(
  'a book declared as %s with the text %s gets the language %s and the direction %s',
  async (language, text, tag, direction) => {
    const html = `<p>${text}</p><pre>${'const berth = await harbour.find(ship)\n'.repeat(9)}</pre>`
    const { files } = await written([exported(html, { language, title: '1' })])
    expect(files['book/package.opf']).toContain(`<dc:language>${tag}</dc:language>`)
    expect(files['book/package.opf']).toContain(`page-progression-direction="${direction}"`)
    expect(files['book/article-1.xhtml'].includes('<div dir="rtl">')).toBe(direction === 'rtl')
  },
)
