import { expect, test } from 'vitest'
import { isVideoLink, posterOf, postersIn } from './posters'

const STILL = 'https://i.ytimg.com/vi/abcdefghijk/hqdefault.jpg'

test.for([
  ['https://www.youtube.com/watch?v=abcdefghijk&t=5', STILL],
  ['http://m.youtube.com/watch?list=x&v=abcdefghijk', STILL],
  ['https://youtu.be/abcdefghijk?si=1', STILL],
  ['https://youtube.com/shorts/abcdefghijk', STILL],
  ['https://vimeo.com/12/ab34', 'https://vimeo.com/api/oembed.json?width=960&url=https%3A%2F%2Fvimeo.com%2F12%2Fab34'],
  ['https://www.dailymotion.com/video/x7tg_a-title', 'https://www.dailymotion.com/thumbnail/video/x7tg'],
  ['https://www.youtube.com/playlist?list=abcdefghijk', null],
  ['https://youtube.com.example/watch?v=abcdefghijk', null],
  ['https://vimeo.com/1984films', null],
])('the poster of %s is %s', ([href, poster]) => expect(posterOf(href)).toBe(poster))

test('cards and links that stand alone have posters, and links in a sentence have none', () => {
  const href = 'https://www.youtube.com/watch?t=1&amp;v=abcdefghijk'
  const card = `<a class="embed-card" href="${href}"></a>`
  expect(postersIn(card + card)).toEqual([STILL])
  expect(postersIn(`<p><a href="${href}">Watch</a></p>`)).toEqual([STILL])
  expect(postersIn(`<p>As <a href="${href}">this</a> shows</p>`)).toEqual([])
  // The feed already gives this picture as the post's image, on another of YouTube's hosts.
  expect(postersIn(card, STILL.replace('//i.', '//i2.'))).toEqual([])
})

test.for([
  ['<a class="embed-card" href="https://radio.example/1" title="Radio"></a>', true],
  ['<p dir="ltr"> <a href="https://youtu.be/abcdefghijk" title="youtu.be">Watch</a></p>', true],
  ['<p><a href="https://radio.example/1">Listen</a></p>', false],
  ['<p>As <a href="https://youtu.be/abcdefghijk">this</a> shows</p>', false],
  ['<p><a class="embed-card" href="https://youtu.be/abcdefghijk"></a></p>', false],
] as const)('whether %s is itself a video’s link', ([markup, expected]) => expect(isVideoLink(markup)).toBe(expected))
