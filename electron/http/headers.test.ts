import { expect, test } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { START } from '../testing/samples'
import { maxAgeMinutesOf, requestHeaders, retryAtOf, validatorsOf } from './headers'

test.for([
  [' 3600 ', HOUR],
  ['Wed, 03 Jun 2026 14:00:00 GMT', 2 * HOUR],
  ['Wed Jun  3 14:00:00 2026', 2 * HOUR],
  ['Mon, 01 Jun 2026 14:00:00 GMT', 0],
  ['99999999999999999999', DAY],
  ['-5', null],
  ['1.5', null],
  ['soon', null],
])('Retry-After: %s is a wait of %s ms', ([value, ms]) => {
  expect(retryAtOf({ 'retry-after': value }, START)).toBe(ms === null ? null : START + ms)
})

test.for([
  ['public, Max-Age=7200', 120],
  ['max-age="600"', 10],
  ['s-maxage=7200', null],
  ['no-cache, max-age=7200', null],
  ['no-cache="set-cookie", max-age=60', 1],
  ['max-age=-1', null],
  ['max-age=never', null],
])('Cache-Control: %s is a max-age of %s minutes', ([value, minutes]) => {
  expect(maxAgeMinutesOf({ 'cache-control': value })).toBe(minutes)
})

test('a validator that could not be sent back is not kept', () => {
  expect(validatorsOf('https://a.example/', { etag: '"日本"' })).toBeNull()
})

test('validators go only to the address that issued them, and a password only to its origin', () => {
  const request = {
    accept: '*/*',
    validators: { url: 'https://a.example/feed', etag: '"1"', lastModified: null },
    login: { username: 'reader', password: 'pâté', origin: 'https://a.example' },
  }
  const plain = { accept: '*/*', 'user-agent': 'Homing/1.2.3 (desktop feed reader)' }
  expect(requestHeaders('https://a.example/feed', request, '1.2.3')).toEqual({
    ...plain,
    'if-none-match': '"1"',
    authorization: 'Basic cmVhZGVyOnDDonTDqQ==',
  })
  for (const other of ['https://b.example/feed', 'http://a.example/feed', 'https://a.example:8443/feed']) {
    expect(requestHeaders(other, request, '1.2.3')).toEqual(plain)
  }
})
