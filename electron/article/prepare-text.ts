import { looksLikeExcerpt } from './looks-like-excerpt'
import { rewrite } from './markup/rewrite'
import { sanitise } from './markup/sanitise'
import type { PreparedText, RawText } from './model'
import { collapseSpace, countWords, excerptOf } from './plain-text'

export function prepareText(raw: RawText): PreparedText {
  const draft = rewrite(raw)
  const { links, media, thumbnails } = draft
  const text = collapseSpace(draft.text.join(''))
  const words = countWords(text)
  return {
    html: text || media > 0 ? sanitise(draft.tags.join(''), draft.runs).trim() : '',
    text,
    excerpt: excerptOf(text),
    words,
    pictures: [...draft.pictures],
    looksLikeExcerpt: looksLikeExcerpt({ text, words, links, media, thumbnails, postUrl: raw.postUrl }),
  }
}
