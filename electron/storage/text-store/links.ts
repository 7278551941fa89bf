import { crc32 } from 'node:zlib'
import { decodeHTMLAttribute } from 'entities'
import type { ArticleId } from '../../../shared/model'
import { type PostAddress, possibleAddressesOf } from '../../text/post-address'
import type { Connection } from '../sqlite/connection'

// Links are stored as words in a full-text index, which writes sequentially. A table would rewrite a page for each
// link.

/** A regular expression is enough, because sanitised HTML always writes a link the same way. */
const LINK = /<a (?:[^<>]* )?href="(https?:[^"]*)"/g
const MAX_LINKS = 1000

const wordFor = ({ key, host }: PostAddress): string => `${key.toString(36)}x${crc32(host).toString(36)}`

export function addLinks(db: Connection, id: ArticleId, html: string): void {
  const urls = [...html.matchAll(LINK).take(MAX_LINKS)].map(([, href = '']) => decodeHTMLAttribute(href))
  const words = new Set(urls.flatMap(possibleAddressesOf).map(wordFor))
  if (words.size > 0) db.run('INSERT INTO links (rowid, targets) VALUES (?, ?)', BigInt(id), [...words].join(' '))
}

export function removeLinks(db: Connection, id: ArticleId): void {
  db.run('DELETE FROM links WHERE rowid = ?', BigInt(id))
}

/** The articles that link to any of these addresses, in ascending order. */
export function linkingTo(db: Connection, addresses: PostAddress[]): Uint32Array {
  const expression = addresses.map((address) => `"${wordFor(address)}"`).join(' OR ')
  return expression ? db.ids('SELECT rowid AS id FROM links WHERE links MATCH ?', expression) : new Uint32Array()
}
