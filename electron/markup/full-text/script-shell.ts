import { wordsOf } from '../../text/words'
import type { PreparedText } from '../model'
import { readPrepared } from '../read-prepared'
import { lineOf } from './dom'
import { metaOf } from './page-titles'
import { shareContained } from './word-overlap'

/** Where React, Vue, Next.js, Nuxt, Gatsby, Angular and Discourse draw the page. */
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, #___gatsby, app-root, #d-splash'
const ENTRIES = 'article, .h-entry'
const POST_PARAGRAPHS =
  ':is(article, .h-entry, .entry-content, .e-content, .post-content, [itemprop="articleBody"]) p:not(noscript *)'
const BLOCK_EDGE = /<\/?(?:p|div|li|h[1-6]|t[dh]|d[dt]|br|pre|blockquote|figcaption)\b[^<>]*>/

const WAITING =
  'Loading|Please wait|Wird geladen|Chargement|Cargando|Carregando|Caricamento|Загрузка|読み込み中|加载中|載入中|로딩 ?중'
/** The word alone, or a line that starts with it and trails off, such as "Loading the app…". */
const PLACEHOLDER = new RegExp(String.raw`^(?:${WAITING})(?:\.?|.{0,40}(?:…|\.{3}))$`, 'i')
/** A notice starts by addressing the visitor, or by naming the site. A post about JavaScript seldom does. */
const NOTICE_OPENING =
  /^(?:please|sorry|we.re sorry|you (?:need|must|have)|your browser|enable|turn on|javascript|(?:this|our|the) (?:web ?)?(?:site|page|app\w*)|bitte|diese|veuillez|activ|vous|ce site|por favor|est[ae] |habilit|ativ|[请請この您])/i
const ASKS_FOR_SCRIPTS =
  /(?:requires?|needs?|enable|turn on|activer?|activez|aktivieren|activar?|habilit\w+|ativ\w+|(?:not|n.t) \w+(?: properly)? without)\W+(?:\w+ ){0,2}javascript|javascript\W*(?:\w+ ){0,3}(?:enabled|disabled|required|(?:de)?aktivier|を有効)|[启啟]用 ?javascript/i
const SENTENCE_END = /[.!?。！？](?:\s|$)|[。！？]/

const MAX_WORDS = 40
/** With fewer words than this, a line may be a label, and may match a description by chance. */
const FEWEST_WORDS = 3
const SHORTEST_PARAGRAPH = 25

export interface ShellSigns {
  hasEmptyMount: boolean
  hasHeading: boolean
  /** The page marks some prose as its post. An empty mount point or a "Loading…" beside that is only a widget's. */
  hasPostProse: boolean
  /** That prose is the page's one dated entry, which an error page does not have. */
  isDatedEntry: boolean
  /** What the page tells search engines that it says. */
  description: string
}

/** Whether a whole line stands in for the page's text. The same words inside another line are the author's. */
const isNotice = (line: string): boolean =>
  PLACEHOLDER.test(line) || (NOTICE_OPENING.test(line) && ASKS_FOR_SCRIPTS.test(line))

const isSentence = (line: string): boolean => wordsOf(line).length >= FEWEST_WORDS && SENTENCE_END.test(line)

function isPostProse(paragraph: Element): boolean {
  const line = lineOf(paragraph)
  if (!isNotice(line)) return line.length >= SHORTEST_PARAGRAPH || isSentence(line)
  // A dated entry may quote a notice, or be about one.
  return /\w\.$/.test(line) && !!paragraph.closest(ENTRIES)?.querySelector('time')
}

/** Call it before extraction, which modifies the document. */
export function shellSignsIn(document: Document): ShellSigns {
  const hasPostProse = [...document.querySelectorAll(POST_PARAGRAPHS)].some(isPostProse)
  const datedEntries = [...document.querySelectorAll(ENTRIES)].filter((entry) => entry.querySelector('time'))
  return {
    hasEmptyMount: [...document.querySelectorAll(MOUNT_POINTS)].some(
      (element) => !lineOf(element) && !element.querySelector('img'),
    ),
    hasHeading: document.querySelector(':is(h1, h2):not(noscript *, nav *, footer *)') !== null,
    hasPostProse,
    isDatedEntry: hasPostProse && (datedEntries.length === 1 || metaOf(document, 'article:published_time') !== ''),
    description: metaOf(document, 'og:description') || metaOf(document, 'description'),
  }
}

/** Whether a page's text is only what it shows until its scripts have run. A short post is not. */
export function isScriptShell({ html, text, words, pictures }: PreparedText, signs: ShellSigns): boolean {
  if (words > MAX_WORDS) return false
  if (text === '[…]' && pictures.length === 0) return true
  const isDescribed = words >= FEWEST_WORDS && shareContained(wordsOf(text), wordsOf(signs.description)) >= 0.8
  if (signs.hasPostProse || isDescribed) return false
  const lines = html.split(BLOCK_EDGE).map((block) => readPrepared(block).text)
  const hasOwnSentence = lines.some((line) => !isNotice(line) && isSentence(line))
  // Around an empty mount point there may be a footer or a cookie notice, but no post's heading.
  if (signs.hasEmptyMount && pictures.length === 0) return !(hasOwnSentence && signs.hasHeading)
  // A picture beside "Loading…" is a spinner or a logo.
  return !hasOwnSentence && lines.some((line) => (pictures.length === 0 ? isNotice(line) : PLACEHOLDER.test(line)))
}
