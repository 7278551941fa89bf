import { expect, it } from 'vitest'
import { readTypedAddress } from './typed-address'

it.each([
  ['  Quay.Example ', ['https://quay.example/', 'http://quay.example/']],
  ['quay.example:8080/log#top', ['https://quay.example:8080/log', 'http://quay.example:8080/log']],
  ['localhost:3000', ['https://localhost:3000/', 'http://localhost:3000/']],
  ['HTTP://quay.example/a b', ['http://quay.example/a%20b']],
  ['<https://quay.example/>', ['https://quay.example/']],
  ['feed://quay.example/rss', ['https://quay.example/rss', 'http://quay.example/rss']],
  ['feed:https://quay.example/rss', ['https://quay.example/rss']],
  ['feed://http://quay.example/rss', ['http://quay.example/rss']],
  ['@ann@social.example', ['https://social.example/@ann']],
])('reads %j', (typed, urls) => expect(readTypedAddress(typed)).toEqual({ kind: 'addresses', urls, credentials: null }))

it.each(['https://ann:p%40ss@quay.example/rss', 'ann:p%40ss@quay.example/rss'])(
  'takes the credentials out of %s',
  (typed) => {
    const address = readTypedAddress(typed)
    expect(address).toMatchObject({ credentials: { username: 'ann', password: 'p@ss' } })
    expect(address.kind === 'addresses' && address.urls[0]).toBe('https://quay.example/rss')
  },
)

it.each([
  '',
  'two words',
  'file:///notes.xml',
  'javascript:void(0)',
  'mailto:ann@quay.example',
  'ftp://quay.example',
  '/notes.xml',
  'https://',
  'a,b',
])('refuses %j with a message', (typed) =>
  expect(readTypedAddress(typed)).toMatchObject({ kind: 'invalid', message: expect.any(String) }),
)

it.each(['50%:off', 'a%ddy wörd', '100%'])('keeps the password %j, which has a percent sign', (password) => {
  expect(readTypedAddress(`https://ada:${password}@quay.example/`)).toMatchObject({ credentials: { password } })
})

it('drops the direction marks around an address copied from right-to-left text', () => {
  expect(readTypedAddress('\u2066https://sea.example/feed\u2069')).toMatchObject({ urls: ['https://sea.example/feed'] })
})
