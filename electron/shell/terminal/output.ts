import { Parser } from 'htmlparser2'
import type { ArticleSummary } from '../../../shared/model'
import { BLOCKS, READINGS } from '../../../shared/text-rules'
import { withoutIsolates } from '../../../shared/translate'
import type { CatalogueView } from '../../storage/catalogue/catalogue'

/** What a command prints, and how it ends. */
export interface Printed {
  out: string
  /** A message for the user. It goes to standard error, so that programs can parse `out`. */
  note?: string
  code: number
}

// oxlint-disable-next-line no-control-regex -- a post could use these to control the terminal
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g

const write = (stream: NodeJS.WriteStream, text: string): Promise<unknown> =>
  new Promise((resolve) => {
    // `head` closes the pipe once it has enough.
    stream.once('error', resolve)
    stream.write(text && `${text.replace(CONTROLS, '')}\n`, resolve)
  })

/** Gives the exit code. */
export async function print({ out, note = '', code }: Printed): Promise<number> {
  await write(process.stdout, out)
  await write(process.stderr, withoutIsolates(note))
  return code
}

/** Fields are separated by tabs, for `cut`. */
export const row = (...fields: (string | number)[]): string =>
  fields.map((field) => String(field).replace(/\s+/g, ' ')).join('\t')

/** The fields that the manual promises. The window's model is free to change. */
export function fieldsOf({ tags }: CatalogueView, article: ArticleSummary): Record<string, unknown> {
  const { id, title, url, feedTitle, publishedAt, read, starred, saved, later, tagIds } = article
  const names = tagIds.flatMap((tagId) => tags.get(tagId)?.name ?? [])
  const published = new Date(publishedAt).toISOString()
  return { id, title, url, source: feedTitle, published, read, starred, saved, later, tags: names }
}

const BREAKS: Record<string, string> = { br: '\n', li: '\n', tr: '\n', dt: '\n', dd: '\n', td: '\t', th: '\t' }

/** Safe HTML as paragraphs of plain text. Code blocks keep their lines and their indentation. */
export function paragraphsOf(html: string): string {
  const open: string[] = []
  let text = ''
  let gap = ''
  const separate = (name: string): void => {
    const wanted = BREAKS[name] ?? (BLOCKS.has(name) ? '\n\n' : '')
    if (wanted.length > gap.length || (wanted === '\n' && gap === '\t')) gap = wanted
  }
  let bullet = ''
  new Parser({
    onopentag(name) {
      open.push(name)
      separate(name)
      if (name === 'li') bullet = '- '
    },
    onclosetag(name) {
      open.pop()
      separate(name)
    },
    ontext(run) {
      const spaced = open.includes('pre') ? run : run.replace(/\s+/g, ' ')
      const words = gap && !open.includes('pre') ? spaced.trimStart() : spaced
      if (!words || READINGS.has(open.at(-1) ?? '')) return
      text += (text && gap) + bullet + words
      gap = bullet = ''
    },
  }).end(html)
  return text
    .replace(/(?<! ) +$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
}
