import { wordsOf } from '../../text/words'
import { attachedFigure, attachedIn, withoutAttached } from '../attached-pictures'
import type { PreparedText } from '../model'
import { countWords } from '../plain-text'
import { readPrepared } from '../read-prepared'
import { compressMarkup, rawTextOf } from '../source-markup'
import { shareContained } from './word-overlap'

/**
 * Puts before a page's text whatever only the feed has: a separately written summary, a link post's comments, or a
 * picture that the page shows outside its text. `feedHtml` is prepared markup.
 */
export function withFeedOnlyContent(page: PreparedText, feedHtml: string): PreparedText {
  const own = withoutAttached(feedHtml)
  const feed = readPrepared(own)
  const known = wordsOf(feed.text)
  const lacksWords = known.length > 0 && shareContained(known.slice(0, 80), wordsOf(page.text)) < 0.3
  // If the page has any pictures, the feed's are assumed to be among them, since they often have other addresses there.
  const lacksPictures = page.pictures.length === 0
  const pictures =
    attachedIn(feedHtml) + (lacksWords ? '' : feed.pictures.map((url) => attachedFigure(url, '', '')).join(''))
  const words = lacksPictures ? own : own.replace(/<img [^<>]*>/g, '')
  const before = (lacksPictures ? pictures : '') + (lacksWords ? `<div>${words}</div><hr />` : '')
  if (!before) return page
  const html = before + page.html
  const whole = readPrepared(html)
  const raw = rawTextOf(page)
  return { ...page, ...whole, html, words: countWords(whole.text), markup: raw ? compressMarkup(raw, html) : undefined }
}
