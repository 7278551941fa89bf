import { Parser } from 'htmlparser2'
import { Refusal } from '../../../runtime/refusal'
import { type Fields, isYes, textOf, timeOf } from '../fields'
import { addLink, type Findings, type LinkEntry } from '../findings'

export const isPinboardEntry = (entry: Fields): boolean => 'href' in entry && 'description' in entry

/** The names are Delicious's: `description` is the title, and `extended` the note. Its XML has `tag` for `tags`. */
export const pinboardLink = (entry: Fields): LinkEntry => ({
  url: textOf(entry.href),
  title: textOf(entry.description),
  note: textOf(entry.extended),
  savedAt: timeOf(entry.time),
  read: !isYes(entry.toread),
  tags: textOf(entry.tags ?? entry.tag).split(' '),
})

export function readPinboardXml(xml: string, found: Findings): void {
  if (!/<\/posts\s*>|<posts\b[^<>]*\/>/.test(xml)) throw new Refusal({ id: 'importing.damaged' })
  const onopentag = (name: string, attributes: Record<string, string>): void => {
    if (name === 'post') addLink(found, pinboardLink(attributes))
  }
  new Parser({ onopentag }, { xmlMode: true }).end(xml)
}
