import { getOuterHTML } from 'domutils'
import type { Highlight } from '../../../shared/highlights'
import { t } from '../../../shared/translate'
import { element, type Node, parseMarkup } from '../../markup/tree'
import { TextCutter } from './cut-text'

export const paragraphsOf = (text: string): Node[] =>
  text
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.trim())
    .map((paragraph) => {
      const lines = paragraph.split('\n').flatMap((line, at) => (at > 0 ? [element('br'), line] : [line]))
      return element('p', { dir: 'auto' }, lines)
    })

function listEntry({ exact, note, attached }: Highlight): Node {
  return element('li', {}, [
    element('blockquote', {}, paragraphsOf(exact)),
    ...(attached ? [] : [element('p', {}, [element('em', {}, [t('highlights.notInText')])])]),
    ...paragraphsOf(note),
  ])
}

/** An article's HTML with its highlights marked, followed by a numbered list of all the highlights and their notes. */
export function annotatedHtml(html: string, highlights: Highlight[]): string {
  if (highlights.length === 0) return html
  // Highlights that are found in the text come first in the list, so a span's index is also its highlight's.
  const spans = highlights.flatMap(({ span }) => span ?? [])
  const noteNumber = (index: number): Node[] =>
    highlights[index]?.note ? [element('sup', {}, [`[${t('highlights.noteNumber', { number: index + 1 })}]`])] : []
  const { children } = new TextCutter(parseMarkup(html)).marked(spans, noteNumber)
  const list = [element('h2', {}, [t('highlights.heading')]), element('ol', {}, highlights.map(listEntry))]
  return getOuterHTML([...children, ...list], { encodeEntities: 'utf8' })
}
