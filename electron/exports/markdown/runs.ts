// HTML nests its inline markup freely, even around whole paragraphs, and Markdown does not. So a paragraph is first
// flattened into runs, each with the marks that apply to it.
import { pictureUrlOf } from '../../../shared/local-addresses'
import { findTex, mayHoldTex } from '../../../shared/tex'
import { t } from '../../../shared/translate'
import { type Element, findElement, textOf } from '../../markup/tree'

export type Mark = { tag: 'strong' | 'em' | 'del' | 'sup' | 'sub' | 'mark' } | { tag: 'a'; url: string }

export type Run = { marks: Mark[] } & (
  | { kind: 'text' | 'code'; value: string }
  | { kind: 'space'; isCode: boolean }
  | { kind: 'break' }
  | { kind: 'picture'; url: string; alt: string }
  | { kind: 'formula'; tex: string; isDisplay: boolean }
)

export interface RunContext {
  marks: Mark[]
  articleUrl: string | null
  isCode?: boolean
}

const MARK_TAGS = new Map<string, Exclude<Mark['tag'], 'a'>>([
  ['strong', 'strong'],
  ['b', 'strong'],
  ['em', 'em'],
  ['i', 'em'],
  ['del', 'del'],
  ['s', 'del'],
  ['sup', 'sup'],
  ['sub', 'sub'],
  ['mark', 'mark'],
])

const escapeUrl = (url: string): string =>
  url.replace(/[\s()<>\\|]/g, (character) =>
    character === '(' ? '%28' : character === ')' ? '%29' : encodeURIComponent(character),
  )

function markOf({ name, attribs: { href = '#' } }: Element): Mark | undefined {
  // Markdown has no anchors, so a link to a footnote becomes plain text.
  if (name === 'a') return href.startsWith('#') ? undefined : { tag: 'a', url: escapeUrl(href) }
  const tag = MARK_TAGS.get(name)
  return tag && { tag }
}

const withMark = (marks: Mark[], mark: Mark | undefined): Mark[] =>
  mark ? [...marks.filter(({ tag }) => tag !== mark.tag), mark] : marks

export const contextInside = (element: Element, outer: RunContext): RunContext => ({
  ...outer,
  marks: withMark(outer.marks, markOf(element)),
  isCode: outer.isCode || element.name === 'code',
})

/** Leading and trailing spaces become separate runs, because emphasis may not begin or end with a space. */
function wordRuns(text: string, kind: 'text' | 'code', marks: Mark[]): Run[] {
  const value = text.trim().replace(/[ \t\n\r\f]+/g, ' ')
  const space = (edge: string | undefined): Run[] =>
    edge?.trim() === '' ? [{ kind: 'space', isCode: kind === 'code', marks }] : []
  return [...space(text[0]), ...(value ? [{ kind, value, marks }] : []), ...space(text.at(-1))]
}

export function textRuns(text: string, { marks = [], isCode }: Partial<RunContext> = {}): Run[] {
  if (isCode) return wordRuns(text, 'code', marks)
  let at = 0
  const runs = (mayHoldTex(text) ? findTex(text) : []).flatMap(({ start, end, tex, isDisplay }): Run[] => {
    const before = wordRuns(text.slice(at, start), 'text', marks)
    at = end
    return [...before, { kind: 'formula', tex, isDisplay, marks }]
  })
  return [...runs, ...wordRuns(text.slice(at), 'text', marks)]
}

export const addressRun = (url: string): Run => ({
  kind: 'text',
  value: escapeUrl(url),
  marks: [{ tag: 'a', url: escapeUrl(url) }],
})

/**
 * The runs of an element that is converted as a whole, such as a picture or a formula. Undefined for any other element.
 */
export function leafRuns(element: Element, { marks, articleUrl }: RunContext): Run[] | undefined {
  const { src, alt = '', alttext, display, class: kind } = element.attribs
  switch (element.name) {
    case 'br':
      return [{ kind: 'break', marks }]
    case 'img':
      return src
        ? [{ kind: 'picture', url: escapeUrl(pictureUrlOf(src) ?? src), alt: alt.replace(/\s+/g, ' ').trim(), marks }]
        : []
    case 'audio':
    case 'video': {
      const url = src ?? findElement(element, ({ name }) => name === 'source')?.attribs.src ?? articleUrl
      const label = t(element.name === 'audio' ? 'export.audio' : 'export.video')
      return url ? wordRuns(label, 'text', withMark(marks, { tag: 'a', url: escapeUrl(url) })) : []
    }
    case 'rp':
      return []
    case 'rt':
      return wordRuns(`(${textOf(element)})`, 'text', marks)
    case 'math':
      return alttext ? [{ kind: 'formula', tex: alttext, isDisplay: display === 'block', marks }] : undefined
    case 'code':
      return kind === 'tex' || kind === 'tex-display'
        ? [{ kind: 'formula', tex: textOf(element), isDisplay: kind === 'tex-display', marks }]
        : undefined
    default:
      return undefined
  }
}
