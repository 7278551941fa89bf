import { type Fields, listOf, textOf, timeOf } from '../fields'
import type { LinkEntry, Quote } from '../findings'

export const isOmnivoreEntry = (entry: Fields): boolean => 'slug' in entry && 'savedAt' in entry

/** Omnivore keeps a passage as Markdown, and a highlight must match the page's plain words. */
const withoutMarkdown = (passage: string): string =>
  passage
    .replace(/!\[[^[\]]*\]\([^()]*\)/g, '')
    .replace(/\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g, '$1')
    .replace(/(?<![\w\\])(\*\*|[*_`])(?=\S)([^*_`\n]+)\1(?!\w)/g, '$2')
    .replace(/\\([\\`*_[\]#.>+-])/g, '$1')

/**
 * Each highlight is a block quotation, followed by its labels and its note. Text before the first one is a note on the
 * page.
 */
function readHighlights(markdown: string): Pick<LinkEntry, 'highlights' | 'note'> {
  const highlights: Quote[] = []
  const pageNotes: string[] = []
  for (const block of markdown.split(/\n{2,}/).filter((each) => each.trim())) {
    const last = highlights.at(-1)
    if (block.startsWith('>')) highlights.push({ exact: withoutMarkdown(block.replace(/^> ?/gm, '')).trim() })
    else if (last) last.note = [last.note, block.trim()].filter(Boolean).join('\n\n')
    else pageNotes.push(block.trim())
  }
  return { highlights, note: pageNotes.join('\n\n') }
}

/** `readSibling` reads another file of the same ZIP, by its path relative to this one. */
export function omnivoreLink(entry: Fields, readSibling: (path: string) => string): LinkEntry {
  const slug = textOf(entry.slug)
  const read = /^archived$/i.test(textOf(entry.state))
  return {
    url: textOf(entry.url),
    title: textOf(entry.title),
    author: textOf(entry.author),
    summary: textOf(entry.description),
    savedAt: timeOf(entry.savedAt),
    publishedAt: timeOf(entry.publishedAt),
    html: readSibling(`content/${slug}.html`),
    read,
    tags: listOf(entry.labels).map(textOf),
    ...readHighlights(readSibling(`highlights/${slug}.md`)),
  }
}
