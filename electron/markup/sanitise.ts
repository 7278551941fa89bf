import { escapeText } from 'entities'
import sanitizeHtml from 'sanitize-html'
import { LOCAL_SCHEME } from '../../shared/local-addresses'
import { EMBED_CLASS } from '../../shared/text-rules'
import { BOX_CLASSES } from './boxes'
import { ALLOWED, PLAIN_ATTRIBUTES, VOID } from './vocabulary'

const WEB = ['http', 'https']

const OPTIONS: sanitizeHtml.IOptions = {
  allowedTags: [...ALLOWED],
  // One list for the harmless attributes, because the library rebuilds its tables, row by row, on every call.
  allowedAttributes: {
    '*': ['id', 'dir', 'lang', ...new Set([...PLAIN_ATTRIBUTES.values()].flat())],
    a: ['href'],
    img: ['src', 'alt', 'width', 'height', 'align', 'data-fallbacks'],
    td: ['align'],
    th: ['align'],
    audio: ['src', 'controls', 'preload'],
    video: ['src', 'controls', 'preload', 'poster'],
    source: ['src'],
  },
  allowedClasses: {
    a: [EMBED_CLASS],
    pre: ['language-*'],
    code: ['tex', 'tex-display'],
    img: ['formula'],
    figure: ['attached'],
    ...BOX_CLASSES,
  },
  allowedSchemes: WEB,
  allowedSchemesByTag: { a: [...WEB, 'mailto'], img: [LOCAL_SCHEME, 'data'], video: [...WEB, LOCAL_SCHEME] },
  allowedSchemesAppliedToAttributes: ['href', 'src', 'poster'],
  allowProtocolRelative: false,
  selfClosing: [...VOID],
  parseStyleAttributes: false,
}

/** The placeholder for a run of text. A publisher cannot forge one, since `parseMarkup` removes NUL characters. */
export const TEXT_SLOT = '\0'

/** Every allowed tag that has no attributes, and how it is stored. */
const BARE_TAGS = new Map<string, string>([
  ['', ''],
  ['\n', '\n'],
  ...[...ALLOWED].flatMap((name): [string, string][] => [
    [`<${name}>`, VOID.has(name) ? `<${name} />` : `<${name}>`],
    [`</${name}>`, VOID.has(name) ? '' : `</${name}>`],
  ]),
])

/** A link with nothing but a web address. */
const PLAIN_LINK = /^<a href="https?:\/\/[^"'<>&\s]+">$/

/** What sanitize-html leaves of each start tag, which is nothing if the tag is not allowed. */
function filterStartTags(tags: string[]): string[] {
  if (tags.length === 0) return []
  const elements = tags.map((tag) => `${tag}</${/\w+/.exec(tag)?.[0]}>`)
  return sanitizeHtml(elements.join(TEXT_SLOT), OPTIONS)
    .split(TEXT_SLOT)
    .map((element) => element.slice(0, element.indexOf('>') + 1))
}

/**
 * Writes safe HTML from a list of single tags, with a slot for each of `runs`. Every tag is checked here, so that no
 * mistake in rewriting can let a script through. Parsing is slow, so only tags with attributes go to the library.
 */
export function sanitise(tags: string[], runs: string[]): string {
  const html: string[] = []
  const unchecked: { at: number; tag: string }[] = []
  let run = 0
  for (const tag of tags) {
    const safe = tag === TEXT_SLOT ? escapeText(runs[run++] ?? '') : BARE_TAGS.get(tag)
    if (safe !== undefined || PLAIN_LINK.test(tag)) html.push(safe ?? tag)
    else unchecked.push({ at: html.push('') - 1, tag })
  }
  const filtered = filterStartTags(unchecked.map(({ tag }) => tag))
  for (const [place, { at }] of unchecked.entries()) html[at] = filtered[place] ?? ''
  return html.join('')
}
