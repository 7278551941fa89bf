import { expect, it } from 'vitest'
import { siteLinkedTo } from './link-post'

it.each([
  ['https://www.far.example/a', 'far.example'],
  ['https://notharbour.example/a', 'notharbour.example'],
  ['http://www.harbour.example/a', null],
  ['https://log.harbour.example/a', null],
  ['http://feedproxy.google.com/~r/log/1', null],
  [null, null],
])('finds that %s links to the outside site %s', (url, site) =>
  expect(siteLinkedTo(url, ['https://harbour.example/'])).toBe(site),
)

it('gives an international domain name in Unicode', () => {
  expect(siteLinkedTo('https://xn--fhre-loa.example/', ['https://quay.example/'])).toBe('fähre.example')
})
