import { hash } from 'node:crypto'
import { decodeEntities } from './xml/element'

const HASH_LENGTH = 16

/**
 * Tells texts apart whatever markup is around them. A post of pictures alone is hashed with its markup,
 * and one with no content at all gives '', which is no evidence of identity.
 */
export function textHash(html: string): string {
  const text = decodeEntities(html.replace(/<[a-z/!][^<>]*>/gi, ''))
    .replace(/[\t-\r\u00a0]/g, ' ')
    .replace(/ {2,}/g, ' ')
    .trim()
  const content = text || html.trim()
  return content && hash('sha1', content, 'base64url').slice(0, HASH_LENGTH)
}
