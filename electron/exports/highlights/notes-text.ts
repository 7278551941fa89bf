// A notes file belongs to the reader. Homing changes only lines that still read exactly as it wrote them.
import { hash } from 'node:crypto'
import type { HighlightId } from '../../../shared/highlights'
import type { Article } from '../../../shared/model'
import { localDay } from '../../../shared/time'
import { titleOf } from '../page'
import { asMarkdownText } from './quotation'

/** One highlight as Markdown. The file has the quotation, then the id on a line of its own, then the note. */
export interface Entry {
  id: HighlightId
  quoteText: string
  noteText: string
}

type Source = Pick<Article, 'title' | 'author' | 'feedTitle' | 'url' | 'publishedAt'>

/** The id does not depend on the library, so that a library restored on another computer finds its files. */
export const fileIdOf = ({ url, title, publishedAt }: Source): string =>
  hash('sha256', `${url ?? publishedAt}\n${title}`).slice(0, 20)

/** A JSON string without control characters is also a valid YAML string. */
const yamlString = (text: string): string => JSON.stringify(text.replace(/[\s\p{Cc}\ufffe\uffff]+/gu, ' ').trim())

export function headOf(article: Source, fileId: string): string {
  const { author, feedTitle: source, url, publishedAt } = article
  const fields = Object.entries({ title: titleOf(article), author, source, url }).flatMap(([name, value]) =>
    value ? [`${name}: ${yamlString(value)}`] : [],
  )
  const frontMatter = [...fields, `published: ${localDay(publishedAt)}`, `homing_id: "${fileId}"`]
  // Markdown drops hashes at the end of a heading unless they are escaped.
  const heading = asMarkdownText(titleOf(article).replace(/\s+/g, ' ')).replace(/ #(?=#*$)/, ' \\#')
  return ['---', ...frontMatter, '---', '', `# ${heading}`].join('\n')
}

/** The id in a file's front matter. A note app may have changed its quotation marks. */
export const fileIdIn = (text: string): string | undefined =>
  /^homing_id:\s*["']?(\w+)/m.exec(/^\uFEFF?---\r?\n(.*?)\r?\n---/s.exec(text)?.[1] ?? '')?.[1]

/** Obsidian's syntax for a block id, which lets other notes link to the quotation above it. */
const idLine = (id: HighlightId): string => `^${id}`
const ID_LINE = /^\^[\da-f]{20}$/

/** Edits the text of a notes file, line by line. */
export class NotesText {
  private readonly carriageReturn: string
  /** Split at line feeds. In a file with Windows line endings, each line keeps its carriage return. */
  private readonly lines: string[]

  constructor(text: string) {
    this.carriageReturn = text.includes('\r\n') ? '\r' : ''
    this.lines = text.split('\n')
  }

  toString(): string {
    return this.lines.join('\n')
  }

  has(id: HighlightId): boolean {
    return this.lineOf(id) >= 0
  }

  /** Appends an entry, or updates it if it exists. `before` is the entry as it was last written, if known. */
  put(entry: Entry, before: Entry | undefined): void {
    const { id, quoteText, noteText } = entry
    if (!this.has(id)) return this.append([quoteText, idLine(id), noteText].filter(Boolean).join('\n\n'))
    if (before && before.noteText !== noteText) this.removeNote(before)
    if (noteText && before?.noteText !== noteText && this.noteAt(entry) < 0) this.insertAfterId(id, noteText)
    // The file may have the new quotation already, if Homing crashed after writing it and before recording that.
    if (before && before.quoteText !== quoteText && this.quoteAt(entry) < 0) {
      this.removeQuote(before)
      this.lines.splice(this.lineOf(id), 0, ...this.asLines(`${quoteText}\n`))
    }
  }

  /** Removes an entry. If the reader has edited its quotation, the quotation and its id stay. */
  remove(entry: Entry): void {
    if (!this.has(entry.id)) return
    this.removeNote(entry)
    if (this.removeQuote(entry)) this.removeBlock(this.lineOf(entry.id), 1)
  }

  private asLines(text: string): string[] {
    return text.split('\n').map((line) => line + this.carriageReturn)
  }

  private isBlank(at: number): boolean {
    return !this.lines[at]?.trim()
  }

  private lineOf(id: HighlightId): number {
    const wanted = idLine(id)
    return this.lines.findIndex((line) => line.trimEnd() === wanted)
  }

  /** Whether `block` is found at line `start`, with blank lines around it. */
  private isBlockAt(start: number, block: string[]): boolean {
    const isApart = this.isBlank(start - 1) && this.isBlank(start + block.length)
    return isApart && block.every((line, at) => this.lines[start + at]?.trimEnd() === line.trimEnd())
  }

  /**
   * The line at which an entry's note starts, or -1. The reader may have added text above it, so the search runs to the
   * next id.
   */
  private noteAt({ id, noteText }: Entry): number {
    const block = noteText.split('\n')
    for (let at = this.lineOf(id) + 1; noteText && at < this.lines.length; at++) {
      if (this.isBlockAt(at, block)) return at
      if (ID_LINE.test(this.lines[at]?.trimEnd() ?? '')) break
    }
    return -1
  }

  /** Removes a block and the blank line before it. */
  private removeBlock(start: number, length: number): void {
    const blank = Number(start > 0 && this.isBlank(start - 1))
    this.lines.splice(start - blank, length + blank)
  }

  private removeNote(entry: Entry): void {
    const start = this.noteAt(entry)
    if (start >= 0) this.removeBlock(start, entry.noteText.split('\n').length)
  }

  private quoteAt({ id, quoteText }: Entry): number {
    const block = quoteText.split('\n')
    const start = this.lineOf(id) - 1 - block.length
    return this.isBlockAt(start, block) ? start : -1
  }

  private removeQuote(entry: Entry): boolean {
    const start = this.quoteAt(entry)
    if (start >= 0) this.removeBlock(start, entry.quoteText.split('\n').length)
    return start >= 0
  }

  private insertAfterId(id: HighlightId, text: string): void {
    const next = this.lineOf(id) + 1
    this.lines.splice(next, 0, ...this.asLines(`\n${text}${this.isBlank(next) ? '' : '\n'}`))
  }

  private append(text: string): void {
    const last = this.lines.pop() ?? ''
    if (last) this.lines.push(last + this.carriageReturn)
    this.lines.push(...this.asLines(this.isBlank(this.lines.length - 1) ? text : `\n${text}`), '')
  }
}
