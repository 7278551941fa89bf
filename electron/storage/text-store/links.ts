import { crc32 } from 'node:zlib'
import { decodeHTMLAttribute } from 'entities'
import type { ArticleId } from '../../../shared/model'
import { type PostAddress, possibleAddressesOf } from '../../text/post-address'
import type { Connection } from '../sqlite/connection'

// Links are stored as words in a full-text index, which writes sequentially. A table would rewrite a page for each
// link.

/** A regular expression is enough, because sanitised HTML always writes a link the same way. */
const LINK = /<a (?:[^<>]*? )??href="(https?:[^"]*)"/g
const MAX_LINKS = 1000

const wordFor = ({ key, host }: PostAddress): string => `${key.toString(36)}x${crc32(host).toString(36)}`

/** The index's words for the addresses that a text links to. */
export function linkWordsOf(html: string): string {
  const words = new Set<string>()
  let links = 0
  for (const [, href = ''] of html.matchAll(LINK)) {
    if (++links > MAX_LINKS) break
    for (const address of possibleAddressesOf(decodeHTMLAttribute(href))) words.add(wordFor(address))
  }
  return [...words].join(' ')
}

export function addLinks(db: Connection, id: ArticleId, words: string): void {
  if (words) db.run('INSERT INTO links (rowid, targets) VALUES (?, ?)', BigInt(id), words)
}

export function removeLinks(db: Connection, id: ArticleId): void {
  db.run('DELETE FROM links WHERE rowid = ?', BigInt(id))
}

/** The articles that link to any of these addresses, in ascending order. */
export function linkingTo(db: Connection, addresses: PostAddress[]): Uint32Array {
  const expression = addresses.map((address) => `"${wordFor(address)}"`).join(' OR ')
  return expression ? db.ids('SELECT rowid AS id FROM links WHERE links MATCH ?', expression) : new Uint32Array()
}
