import { expect, test } from 'vitest'
import { readableAddress, readableHost } from './readable-host'

const ascii = (host: string) => new URL(`http://${host}`).host

test.each(
  'quay.example fähre.example:8080 www.łódź.example пример.рф гавань.example сор.ru 港ブログ.example 항구.example ميناء.example λιμάνι.example ışık.tr बंदरगाह.example'.split(
    ' ',
  ),
)('%s is shown as it is written', (host) => expect(readableHost(ascii(host))).toBe(host))

test.each([
  ['Cyrillic that looks Latin', 'аррӏе.example'],
  ['one Cyrillic letter among Latin ones', 'pаypal.example'],
  ['a dotless i', 'gıthub.example'],
  ['a dot below', 'ạpple.example'],
  ['a phonetic g', 'ɡoogle.example'],
  ['a kana for a slash', 'bank.comノlogin.example'],
  ['a symbol', '☃.example'],
  ['one bad label among good ones', 'fähre.pаypal.example'],
])('a host with %s stays in ASCII', (_, host) => expect(readableHost(ascii(host))).toBe(ascii(host)))

test.each(['xn--9.example', 'xn--bank-.example'])('%s is not valid Punycode, and is left as it is', (host) =>
  expect(readableHost(host)).toBe(host),
)

test('only the host of an address changes', () => {
  expect(readableAddress('https://xn--fhre-loa.example/xn--fhre-loa')).toBe('https://fähre.example/xn--fhre-loa')
})
