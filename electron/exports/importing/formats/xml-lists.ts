import { Parser } from 'htmlparser2'
import { Refusal } from '../../../runtime/refusal'
import { readStarredItem } from '../../starred/read-starred'
import { addLink, type Findings } from '../findings'
import { fromTinyTiny } from './feed-readers'
import { pinboardLink } from './pinboard'

export function readPinboardXml(xml: string, found: Findings): void {
  if (!/<\/posts\s*>|<posts\b[^<>]*\/>/.test(xml)) throw new Refusal({ id: 'importing.damaged' })
  const onopentag = (name: string, attributes: Record<string, string>): void => {
    if (name === 'post') addLink(found, pinboardLink(attributes))
  }
  new Parser({ onopentag }, { xmlMode: true }).end(xml)
}

/**
 * Reads the XML of Tiny Tiny RSS's `import_export` plug-in, which leaves the root unclosed if its last batch of
 * articles is full.
 */
export function readTinyTinyXml(xml: string, found: Findings): void {
  let article = new Map<string, string>()
  let field = ''
  new Parser(
    {
      onopentagname(name) {
        if (name === 'article') article = new Map()
        field = name
      },
      ontext: (text) => void article.set(field, (article.get(field) ?? '') + text),
      onclosetag(name, isImplied) {
        field = ''
        if (name !== 'article') return
        if (isImplied) throw new Refusal({ id: 'importing.damaged' })
        readStarredItem(fromTinyTiny(Object.fromEntries(article)), false, found)
      },
    },
    { xmlMode: true },
  ).end(xml)
}
