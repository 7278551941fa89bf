import { expect, test } from 'vitest'
import { kindOfAddress } from './address-kind'

test.each([
  ['example.org', 'site'],
  ['https://example.org/?utm_source=x', 'site'],
  ['example.org/blog/feed/', 'site'],
  ['https://example.org/posts/index.xml', 'site'],
  ['feed:https://example.org/2020/a-b-c', 'site'],
  ['@ada@social.example', 'site'],
  ['example.org/blog', 'section'],
  ['https://example.org/tag/cider-and-perry/', 'section'],
  ['https://example.org/~ada/index.html', 'section'],
  ['https://example.org/why-rss-still-matters/', 'article'],
  ['https://example.org/2019/10/apples', 'article'],
  ['https://example.org/?p=12', 'article'],
  ['example.org/papers/tannin.pdf', 'article'],
])('the kind of %s is “%s”', (address, kind) => expect(kindOfAddress(address)).toBe(kind))
