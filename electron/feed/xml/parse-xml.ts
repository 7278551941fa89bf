import type { Unreadable } from '../model'
import { tooDeep, tooManyPosts } from '../unreadable'
import { expandDeclaredEntities } from './declared-entities'
import type { XmlElement } from './element'
import { findRoot } from './find-root'
import { type Grammar, readTree } from './read-tree'

export type XmlReading = { kind: 'xml'; root: XmlElement } | { kind: 'web-page' } | { kind: 'none' } | Unreadable

// oxlint-disable-next-line no-control-regex -- XML forbids these, and publishers paste them in
const CONTROL_CHARACTERS = /[\u0000-\u0008\u000b\u000c\u000e-\u001f]/g

/** Reads XML as it is really served. `url` is what relative addresses resolve against. */
export function parseXml(document: string, url: string, grammar: Grammar): XmlReading {
  const text = document.replace(CONTROL_CHARACTERS, '')
  const found = findRoot(text, grammar.roots)
  if (found.kind !== 'found') return found
  const body = expandDeclaredEntities(text.slice(0, found.start), text.slice(found.start))
  if (typeof body !== 'string') return body
  const root = readTree(body, url, grammar)
  if (root === 'too-deep') return tooDeep()
  if (root === 'too-many-records') return tooManyPosts()
  return root ? { kind: 'xml', root } : { kind: 'none' }
}
