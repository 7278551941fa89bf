import { expect, test } from 'vitest'
import { proxyRulesFor } from './proxy-rules'

test.each([
  [null, null],
  ['  ', null],
  ['proxy.example:3128', 'http://proxy.example:3128'],
  [' https://proxy.example/ ', 'https://proxy.example'],
  ['socks5://[::1]:1080', 'socks5://[::1]:1080'],
])('%s becomes %s', (setting, rules) => {
  expect(proxyRulesFor(setting)).toBe(rules)
})

test.each([
  'not a proxy',
  'ftp://proxy.example',
  'http://proxy.example/proxy.pac',
  'socks5://',
  'a;b',
  'proxy.example:99999',
])('%s is refused', (setting) => expect(() => proxyRulesFor(setting)).toThrow('not a proxy address'))

test('a proxy with a password is refused, so that none is stored in the settings', () => {
  expect(() => proxyRulesFor('http://ann:secret@proxy.example:3128')).toThrow('cannot sign in')
})
