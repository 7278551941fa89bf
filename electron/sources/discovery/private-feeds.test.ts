import { expect, test } from 'vitest'
import { carriesToken } from './private-feeds'

test.each([
  'https://orchard.example/feed?token=abc',
  'https://orchard.example/feed?api_key=abc',
  'https://orchard.example/feed?x=9c1e47b02ad6',
  'https://orchard.example/feed/9c1e47b02ad6.xml',
  'https://orchard.example/rss/0b9d6c1e-52aa-4c1b-9d10-7f3e2a6b4c88',
  'https://orchard.example/feed/ada/kQzRtbWxPmJvLs/unread',
  'https://orchard.example/rss/Xk3_pQz-7LmVbRtw',
  'https://orchard.example/rss/qvtmzkdwhrxplbsn.xml',
  'https://orchard.example/rss/kzqwvmtrxbdh7294',
  'https://orchard.example/rss/KZQWVMTRXBDH4FJP',
  'https://orchard.example/orchard-diary-qvtmzkdwhrxplbsn.rss',
  'https://orchard.example/feed?s=Xk3p/Qz7Lm+VbRtw',
  'https://orchard.example/rss/Xk3pQz7L%2BmVbRtw9a',
  'https://orchard.example/rss/the-orchard-diary-Xk3_pQz-7LmVbRtw',
  'https://orchard.example/members/feed',
  'https://orchard.example/feed-members.xml',
  'https://orchard.example/subscribers-only.rss',
  'https://members.orchard.example/feed',
])('%s is a private address', (url) => expect(carriesToken(url)).toBe(true))

test.each([
  'https://orchard.example/?feed=rss2&author=3',
  'https://orchard.example/feeds/4829104857201938475/posts/default?alt=rss',
  'https://orchard.example/TheOrchardDiary',
  'https://orchard.example/NotesFromAnOldOrchardInTheNorth',
  'https://orchard.example/obstbaumschnittkalender/feed',
  'https://orchard.example/kategoria/przycinanie-drzew-owocowych/feed',
  'https://orchard.example/guoyuanriji/atom.xml',
  'https://orchard.example/tag/%E6%9E%9C%E6%A8%B9%E5%9C%92orchard-diary/feed',
  'https://orchard.example/tag/A-Day-In-My-Life/feed',
  'https://orchard.example/tag/Pears+And+Quinces/feed',
  'https://orchard.example/secret-garden/feed.xml',
  'https://orchard.example/2026/pruning-in-10-steps/feed',
  'https://video.example/feeds/videos.xml?channel_id=UC4a9Zt7Qx2b8Lk0Pw3Nn5Rg',
])('%s is public', (url) => expect(carriesToken(url)).toBe(false))
