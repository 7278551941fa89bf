import { decodeEntities } from './element'

export interface StartTag {
  /** In lower case, with its prefix. */
  name: string
  /** Decoded, by lower-case name. */
  attributes: ReadonlyMap<string, string>
  selfClosing: boolean
  end: number
}

const NAME = /[a-z_\u00c0-\uffff][\w.:\u00c0-\uffff-]{0,200}(?=[\s/>])/iy
const WELL_FORMED_ATTRIBUTES = /((?:\s+[\w.:-]+=(?:"[^"<]*"|'[^'<]*')){0,200})\s*(\/?)>/y
const WELL_FORMED_ATTRIBUTE = /([\w.:-]+)=(?:"([^"]*)"|'([^']*)')/g
const TAG_END_OR_ATTRIBUTE = /\s*(?:(\/\s*>|>)|([^\s=<>"'/]+)(?:\s*=\s*(["']?))?|[^<\s])/y
const UNQUOTED_VALUE = /(?:[^\s<>/]|\/(?!>)){0,4096}/y
const AFTER_VALUE = /\s*(?:\/?>|[\w.:-]{1,64}\s*=\s*["']|$)|\s+[\w.:-]{1,64}(?:=|\s*\/?>)/y

const NO_ATTRIBUTES: StartTag['attributes'] = new Map()

/** XML reads every kind of line end as a line feed. */
export const withUnixLines = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text)

const decodeValue = (written: string): string => decodeEntities(withUnixLines(written))

/** The tag that opens at `start`; 'text' if that `<` opens none, and 'cut-short' if the document ends inside it. */
export function readStartTag(text: string, start: number): StartTag | 'text' | 'cut-short' {
  NAME.lastIndex = start + 1
  if (!NAME.test(text)) return 'text'
  const name = text.slice(start + 1, NAME.lastIndex).toLowerCase()
  if (text[NAME.lastIndex] === '>')
    return { name, attributes: NO_ATTRIBUTES, selfClosing: false, end: NAME.lastIndex + 1 }

  WELL_FORMED_ATTRIBUTES.lastIndex = NAME.lastIndex
  const [wellFormed, written = '', slash] = WELL_FORMED_ATTRIBUTES.exec(text) ?? []
  if (!wellFormed) return readSloppyTag(text, name, NAME.lastIndex)
  const attributes = new Map<string, string>()
  for (const [, key = '', double, single = ''] of written.matchAll(WELL_FORMED_ATTRIBUTE))
    attributes.set(key.toLowerCase(), decodeValue(double ?? single))
  return { name, attributes, selfClosing: slash === '/', end: WELL_FORMED_ATTRIBUTES.lastIndex }
}

/** Values without quotes, or with quotes and markup inside them, as hand-made exporters write. */
function readSloppyTag(text: string, name: string, start: number): StartTag | 'cut-short' {
  const attributes = new Map<string, string>()
  for (let at = start; ;) {
    TAG_END_OR_ATTRIBUTE.lastIndex = at
    const part = TAG_END_OR_ATTRIBUTE.exec(text)
    if (!part) return text.includes('<', at) ? { name, attributes, selfClosing: true, end: at } : 'cut-short'
    at = TAG_END_OR_ATTRIBUTE.lastIndex
    const [, tagEnd, key = '', quote] = part
    if (tagEnd) return { name, attributes, selfClosing: tagEnd !== '>', end: at }
    if (quote === undefined) continue

    const end = valueEnd(text, at, quote, name)
    if (end < 0) return 'cut-short'
    attributes.set(key.toLowerCase(), decodeValue(text.slice(at, end)))
    at = text[end] === quote ? end + 1 : end
  }
}

function valueEnd(text: string, start: number, quote: string, name: string): number {
  if (!quote) {
    UNQUOTED_VALUE.lastIndex = start
    UNQUOTED_VALUE.test(text)
    return UNQUOTED_VALUE.lastIndex
  }
  const first = text.indexOf(quote, start)
  const unquoted = unclosedValueLength(text.slice(start, first < 0 ? undefined : first), name)
  if (unquoted >= 0) return start + unquoted
  for (let at = first; at >= 0; at = text.indexOf(quote, at + 1)) {
    if (isInsideMarkup(text.slice(Math.max(start, at - 500), at))) continue
    AFTER_VALUE.lastIndex = at + 1
    if (AFTER_VALUE.test(text)) return at
  }
  return -1
}

/** A value that runs past its element lacks its closing quote, and ends where its tag does. Gives -1 for any other. */
function unclosedValueLength(value: string, name: string): number {
  const lower = value.toLowerCase()
  const hasOverrun =
    lower.includes(`</${name}>`) || lower.includes(`<${name} `) || /<\/(?:item|entry|body)>/.test(lower)
  return hasOverrun ? value.search(/\/?>/) : -1
}

const isInsideMarkup = (value: string): boolean => /<(?:a|img|span|font|p|div)\s+[\w-]+=[^<>]*$/i.test(value)
