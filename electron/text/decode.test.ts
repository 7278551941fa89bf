import iconv from 'iconv-lite'
import { expect, it } from 'vitest'
import { decodeDocument } from './decode'

const RUSSIAN = 'Сегодня утром в гавань вошёл большой корабль, и весь город вышел на берег посмотреть на него.'
const ENGLISH = 'The harbour pilot boards two miles out, in any weather, and takes the wheel from there. '.repeat(30)
const decode = (bytes: Uint8Array, contentType: string | null = null, kind: 'xml' | 'html' = 'xml'): string =>
  decodeDocument({ bytes, url: 'https://quay.example/', contentType }, kind)

it.each([
  ['an XML declaration', '中文', 'gbk', 'GBK', null],
  ['a charset in the header', 'Мир', 'windows-1251', null, 'windows-1251'],
  ["a declaration that differs from the server's default", 'Мир', 'windows-1251', 'windows-1251', 'ISO-8859-1'],
  ['a declaration, and a header that wrongly says UTF-8', '日本', 'shift_jis', 'Shift_JIS', 'utf-8'],
  ["undeclared UTF-8 under a server's default", 'café', 'utf8', null, 'ISO-8859-1'],
  ['undeclared UTF-8 with one accent', `${ENGLISH}café`, 'utf8', null, null],
  ['UTF-8 labelled as UTF-16', 'café', 'utf8', 'UTF-16', null],
  ["Windows' quotation marks labelled as Latin-1", '“€5”', 'windows-1252', 'ISO-8859-1', null],
  ["a post's own meta charset", `${ENGLISH.slice(0, 200)}<meta charset="gbk">é`, 'utf8', 'UTF-8', null],
  ['an unknown label', RUSSIAN, 'koi8-r', 'x-none', null],
  ['ASCII under a header that says UTF-16', 'quay', 'utf8', null, 'utf-16'],
  ['no label at all', RUSSIAN, 'windows-1251', null, null],
  ['UTF-16 without a byte order mark', 'Ærø', 'utf16be', null, null],
])('decodes a feed correctly, given %s', (_, words, actual, declared, header) => {
  const text = `<?xml version="1.0"${declared ? ` encoding="${declared}"` : ''}?><a>${words}</a>`
  expect(decode(iconv.encode(text, actual), header && `text/xml; charset=${header}`)).toBe(text)
})

it.each(['utf8', 'utf16le', 'utf16be'])('follows the byte order mark of %s, whatever the header says', (encoding) => {
  expect(decode(iconv.encode('<a>Ærø</a>', encoding, { addBOM: true }), 'text/xml; charset=gbk')).toBe('<a>Ærø</a>')
})

it.each([
  ['its meta charset', 'koi8-r', 'text/html'],
  ['its header, which outranks its meta charset', 'windows-1251', 'text/html; charset=windows-1251'],
])('decodes a page by %s', (_, actual, contentType) => {
  const page = '<meta charset=koi8-r><title>Мир</title>'
  expect(decode(iconv.encode(page, actual), contentType, 'html')).toBe(page)
})

it('does not throw on an encoding that browsers ban', () => {
  expect(decode(Buffer.from('<?xml version="1.0" encoding="ISO-2022-KR"?><a/>'))).toBe('\ufffd')
})

it('finds an undeclared encoding after a long run of ASCII', () => {
  const words = 'Лоцман поднимается на борт за две мили до входа в гавань, в любую погоду. '.repeat(3)
  const text = `<rss>${'<item><title>Tide tables</title></item>'.repeat(5000)}<item><title>${words}</title></item></rss>`
  const document = { bytes: iconv.encode(text, 'windows-1251'), url: '', contentType: null }
  expect(decodeDocument(document, 'xml').slice(-words.length - 30)).toContain(words)
})

it('keeps the accents of declared UTF-8 that has a stray byte', () => {
  const text = `<?xml version="1.0" encoding="UTF-8"?><a>café ${ENGLISH}`
  expect(decode(Buffer.concat([Buffer.from(text), Buffer.of(0x92)]))).toBe(`${text}\ufffd`)
})
