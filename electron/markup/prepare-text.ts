import { attachedFigure, notShown, usableAttachments } from './attached-pictures'
import { isCut, readsAsSummary } from './looks-like-excerpt'
import { rewrite } from './rewrite'
import { sanitise, TEXT_SLOT } from './sanitise'
import { compressMarkup } from './source-markup'
import type { PreparedText, RawText } from './model'
import { collapseSpace, countWords, excerptOf } from './plain-text'

export function prepareText(raw: RawText): PreparedText {
  const draft = rewrite(raw)
  const { links, media, thumbnails, pictures, asides } = draft
  // The author's words, without attached pictures' captions, are what tells an excerpt from a whole post.
  const text = collapseSpace(draft.text.join(''))
  const ownText = asides.size > 0 ? collapseSpace(draft.text.filter((_, place) => !asides.has(place)).join('')) : text
  const words = countWords(text)
  const tags = draft.wasBare ? [TEXT_SLOT] : draft.tags
  const evidence = { text, words, links, media, thumbnails, pictures, tags, postUrl: raw.postUrl }
  const cut = isCut(evidence)
  let prepared: PreparedText = {
    html: text || media > 0 ? sanitise(draft.tags, draft.runs).trim() : '',
    text,
    excerpt: excerptOf(ownText),
    words,
    pictures: [...pictures],
    looksLikeExcerpt: cut || readsAsSummary(evidence),
    isCut: cut,
  }
  for (const { url, description, isCover } of notShown(usableAttachments(raw), draft.pictureAddresses)) {
    const caption = text.includes(collapseSpace(description)) ? '' : collapseSpace(description)
    const inOrder = <Part>(own: Part, added: Part): Part[] => (isCover ? [added, own] : [own, added])
    prepared = {
      ...prepared,
      html: inOrder(prepared.html, attachedFigure(url, description, caption)).join(''),
      text: inOrder(prepared.text, caption).join(' ').trim(),
      excerpt: prepared.excerpt || excerptOf(caption),
      pictures: [...new Set(inOrder(prepared.pictures, [url]).flat())],
    }
  }
  return { ...prepared, markup: compressMarkup(raw, prepared.html) }
}
