import { limits } from '../../shared/limits'

export type JsonDocument =
  | { kind: 'json'; value: unknown; truncated: boolean }
  | { kind: 'too-deep' | 'cut-short' | 'none' }

/** An item is three levels deep: the feed, its `items`, and the item. */
const ITEM_DEPTH = 3

/** Parses the object that `text` starts with. If the text is cut short, the whole items before the cut are kept. */
export function parseJson(text: string): JsonDocument {
  let depth = 0
  let lastItemEnd = -1
  const marks = /["{}[\]]/g
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '"') {
      marks.lastIndex = stringEnd(text, mark.index)
    } else if (mark[0] === '{' || mark[0] === '[') {
      if (++depth > limits.nesting) return { kind: 'too-deep' }
    } else {
      if (depth === ITEM_DEPTH && mark[0] === '}') lastItemEnd = marks.lastIndex
      if (--depth === 0) return parseLeniently(text.slice(0, marks.lastIndex), false) ?? { kind: 'none' }
    }
  }
  return parseLeniently(`${text.slice(0, Math.max(0, lastItemEnd))}]}`, true) ?? { kind: 'cut-short' }
}

function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0
    while (text[at - backslashes - 1] === '\\') backslashes++
    if (backslashes % 2 === 0) return at + 1
  }
  return text.length
}

function parseLeniently(text: string, truncated: boolean): JsonDocument | null {
  for (const repair of [(json: string): string => json, mendTemplateOutput]) {
    try {
      return { kind: 'json', value: JSON.parse(repair(text)), truncated }
    } catch {
      continue
    }
  }
  return null
}

/** Feeds made by a text template have raw line breaks in their strings, and a comma after the last item. */
function mendTemplateOutput(text: string): string {
  let mended = ''
  for (let at = 0; at < text.length;) {
    const quote = text.indexOf('"', at)
    const start = quote < 0 ? text.length : quote
    const end = stringEnd(text, start)
    mended += text.slice(at, start).replace(/,(?=\s*[}\]])/g, '')
    mended += text.slice(start, end).replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1))
    at = end
  }
  return mended
}
