import { decodeHTMLStrict } from 'entities'

export interface XmlElement {
  /** In lower case, with the conventional prefix of its namespace: `atom:link`. */
  name: string
  /** Decoded, by lower-case name. */
  attributes: ReadonlyMap<string, string>
  children: XmlElement[]
  /** Its own content as written, with entities and CDATA sections; for prose, with its markup too. */
  source: string
  /** The address in force here, after every `xml:base`. */
  base: string
  language: string | null
  /** False if the document ended before this did. */
  whole: boolean
}

export const child = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.find((element) => element.name === name)

export const childrenNamed = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((element) => element.name === name) ?? []

export const attribute = (element: XmlElement | undefined, name: string): string =>
  element?.attributes.get(name)?.trim() ?? ''

export const textOf = (element: XmlElement | undefined): string =>
  element ? mapSections(element.source, parsedText, (literal) => literal).trim() : ''

export const parsedText = (source: string): string =>
  decodeEntities(source.includes('<!--') ? source.replace(/<!--[\s\S]*?(?:-->|$)/g, '') : source)

/** The first thing that `read` makes of a child, trying `names` in order of preference. */
export function firstOf<T>(
  parent: XmlElement | undefined,
  names: readonly string[],
  read: (element: XmlElement) => T | null,
): T | null {
  for (const name of names) {
    for (const element of parent?.children ?? []) {
      const value = element.name === name ? read(element) : null
      if (value !== null && value !== '') return value
    }
  }
  return null
}

/** HTML's entities are understood too. The semicolon is required, so that `?a=1&copy=2` stays as it is. */
export function decodeEntities(text: string): string {
  if (!text.includes('&')) return text
  const decoded = decodeHTMLStrict(text)
  return decoded.includes('\ufffd') ? decodeHTMLStrict(text.replace(SURROGATE_PAIR, joinHalves)) : decoded
}

/** Programs that escape UTF-16 a unit at a time write an emoji as two references. */
const SURROGATE_PAIR = /&#(5[56]\d{3}|xd[89ab][\da-f]{2});&#(5[67]\d{3}|xd[c-f][\da-f]{2});/gi

const joinHalves = (_: string, high: string, low: string): string =>
  String.fromCharCode(Number(`0${high}`), Number(`0${low}`)).toWellFormed()

/** Rewrites the parts of `source` outside CDATA sections with `parsed`, and those inside with `literal`. */
export function mapSections(
  source: string,
  parsed: (text: string) => string,
  literal: (text: string) => string,
): string {
  let result = ''
  let at = 0
  for (let open = source.indexOf('<![CDATA['); open >= 0; open = source.indexOf('<![CDATA[', at)) {
    const close = source.indexOf(']]>', open)
    const end = close < 0 ? source.length : close
    result += parsed(source.slice(at, open)) + literal(source.slice(open + '<![CDATA['.length, end))
    at = end + ']]>'.length
  }
  return result + parsed(source.slice(at))
}
