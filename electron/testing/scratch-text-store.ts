import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import type { PreparedText } from '../markup/model'
import { prepareText } from '../markup/prepare-text'
import { openTextStore } from '../storage/text-store/text-store'
import type { ArticleContent } from '../storage/text-store/model'
import { scratchFolder } from './faulty-disk'

type TextStore = ReturnType<typeof openTextStore>

export const HOME = 'https://harbour.example/'
export const SOURCE = `${HOME}feed`

export const textOf = (html: string): PreparedText =>
  prepareText({ html, baseUrl: HOME, postUrl: null, source: SOURCE })

export const contentOf = (html: string, rest?: Partial<ArticleContent>): ArticleContent => ({
  title: 'Untitled',
  author: '',
  categories: [],
  language: null,
  enclosures: [],
  image: null,
  source: SOURCE,
  text: textOf(html),
  ...rest,
})

/** A writer and a reader on a file that does not exist yet. The file is deleted when the test ends. */
export function scratchTextStore(): { folder: string; path: string; writer: TextStore; reader: TextStore } {
  const folder = scratchFolder()
  const path = join(folder, 'textStore.db')
  const [writer, reader] = [openTextStore(path), openTextStore(path)]
  onTestFinished(() => {
    reader.close()
    writer.close()
  })
  return { folder, path, writer, reader }
}
