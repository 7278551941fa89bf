import { Parser } from 'htmlparser2'
import { Refusal } from '../../../runtime/refusal'
import { readStarredItem } from '../../starred/read-starred'
import type { Findings } from '../findings'
import { type Fields, isYes, listOf, textOf } from '../fields'
import { categoriesOf } from './feed-readers'

export const isTinyTinyEntry = (entry: Fields): boolean => 'marked' in entry && 'link' in entry

/** `label_cache` is a JSON string: a list of `[id, caption, colour, colour]`, or an object if there are no labels. */
function tinyTinyLabels(cache: string): string[] {
  try {
    return listOf(JSON.parse(cache)).map((label) => textOf(listOf(label)[1]))
  } catch {
    return []
  }
}

/** Tiny Tiny RSS replaces the feed's guid with a hash, so it is dropped. Its "tags" are the feed's categories. */
export const fromTinyTiny = (entry: Fields): Fields => ({
  guid: '',
  url: entry.link,
  title: entry.title,
  author: entry.author,
  published: entry.updated,
  content: entry.content,
  note: entry.note,
  origin: { feedUrl: entry.feed_url, title: entry.feed_title },
  categories: categoriesOf(
    isYes(entry.marked),
    isYes(entry.unread),
    tinyTinyLabels(textOf(entry.label_cache)),
    textOf(entry.tag_cache).split(','),
  ),
})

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
