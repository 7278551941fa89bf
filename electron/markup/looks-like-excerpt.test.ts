import { expect, it } from 'vitest'
import { POST, prepare } from './prepare.test-data'

const SENTENCE = 'The harbour pilot boards two miles out, in any weather, and takes the wheel. '
const LONG = `<p>${SENTENCE.repeat(30)}</p>`
const FOOTER = `<p>The post <a href="${POST}">Pilot</a> appeared first on <a href="/">Harbour Log</a>.</p>`

const isExcerpt = (html: string): boolean => prepare(html).looksLikeExcerpt

it.each([
  ['nothing', ''],
  ['a bare summary', SENTENCE],
  ['a summary behind a thumbnail', `<a href="${POST}"><img src="/a.png"></a>${SENTENCE}`],
  ['a text that ends in […]', `${LONG} and then [&hellip;]`],
  ['an opening that trails off', `${SENTENCE.repeat(6)} and then...`],
  ['a link to read on', `${LONG}<a href="${POST}#more-1">Continue\n reading <i>Pilot</i> →</a>`],
  ['a link in another language', `${LONG}<a href="${POST}">続きを読む</a>`],
  ['“Read more” without a link', `${SENTENCE.repeat(6)} Read more »`],
  ['a longer summary without markup', SENTENCE.repeat(7)],
  ['an opening cut in a sentence', `<p>${SENTENCE.repeat(7)} and then I</p>`],
  ['a long opening that trails off', `<p>${SENTENCE.repeat(14)} and then…</p>`],
  ['a summary with a picture', `<img src="/boat.jpg"><p>${SENTENCE.repeat(2)}</p>`],
  ['a summary with an “appeared first on” footer', SENTENCE.repeat(6) + FOOTER],
])('classes %s as an excerpt', (_, html) => expect(isExcerpt(html)).toBe(true))

it.each([
  ['a long post', LONG],
  ['a long post with an “appeared first on” footer', LONG + FOOTER],
  ['a long post that trails off', `${LONG} We shall see…`],
  ['a post that recommends another', `${SENTENCE.repeat(6)}<a href="https://tides.example/">Read more</a>`],
  ['a short post', `<p>${SENTENCE.repeat(7)}</p>`],
  ['a short post in several paragraphs', `<p>${SENTENCE}</p>`.repeat(3)],
  ['a tip with its code', `<p>${SENTENCE}</p><pre>tide --next</pre>`],
  ['a comic', '<img src="/comic.png" alt="Docking">'],
  ['a photograph with a caption', `<img src="/boat.jpg">${SENTENCE}`],
  ['a video', '<iframe src="https://player.vimeo.com/video/1"></iframe>'],
  ['a note with a link', 'Good <a href="https://tides.example/">tide tables</a>.'],
  ['a personal note', 'Fog again, so I stayed ashore.'],
])('classes %s as complete', (_, html) => expect(isExcerpt(html)).toBe(false))
