import { looksLikeExcerpt } from './looks-like-excerpt'
import { rewrite } from './markup/rewrite'
import { sanitise } from './markup/sanitise'
import type { PreparedText, RawText } from './model'
import { collapseSpace, countWords, excerptOf } from './plain-text'

export function prepareText(raw: RawText): PreparedText {
  const { markup, text: spacedText, pictures, hasMedia, links } = rewrite(raw)
  const text = collapseSpace(spacedText)
  const words = countWords(text)
  return {
    html: text || hasMedia ? sanitise(markup).trim() : '',
    text,
    excerpt: excerptOf(text),
    words,
    pictures,
    looksLikeExcerpt: looksLikeExcerpt({ text, words, links, hasMedia, postUrl: raw.postUrl }),
  }
}
