import type { PreparedText } from '../model'
import { lineOf } from './dom'

/** Where React, Vue, Next.js, Nuxt, Gatsby, Angular and Discourse draw the page. */
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, #___gatsby, app-root, #d-splash'
/** A post may use these words in a sentence. A placeholder has them alone, or at the very end. */
const PLACEHOLDER =
  /(?:Loading|Please wait|Wird geladen|Chargement|Cargando|Carregando|Caricamento|Загрузка|読み込み中|加载中|載入中|로딩 ?중)(?:…|\.{3}|\.?$)/
const ASKS_FOR_SCRIPTS =
  /(?:requires?|needs?|without|turn on|activer?|aktivieren|activar?|habilit\w+|ativ\w+)\W+(?:\w+ ){0,2}javascript|javascript\W*(?:\w+ ){0,3}(?:enabled|disabled|required|(?:de)?aktivier|を有効)|[启啟]用 ?javascript/i
const MAX_WORDS = 40
const POST_PARAGRAPHS = 'article p, .entry-content p, .e-content p'
/** Longer than any placeholder. */
const SHORTEST_SENTENCE = 25

export interface ShellSigns {
  hasEmptyMount: boolean
  /** The page marks some prose as its post. An empty mount point or a "Loading…" beside that is only a widget's. */
  hasPostProse: boolean
}

const isProse = (line: string): boolean =>
  line.length >= SHORTEST_SENTENCE && !PLACEHOLDER.test(line) && !ASKS_FOR_SCRIPTS.test(line)

/** Call it before extraction, which modifies the document. */
export const shellSignsIn = (document: Document): ShellSigns => ({
  hasEmptyMount: [...document.querySelectorAll(MOUNT_POINTS)].some(
    (element) => !lineOf(element) && !element.querySelector('img'),
  ),
  hasPostProse: [...document.querySelectorAll(POST_PARAGRAPHS)].some((paragraph) => isProse(lineOf(paragraph))),
})

/** Whether a page's text is only what it shows until its scripts have run. A short post is not. */
export function isScriptShell({ text, words, pictures }: PreparedText, signs: ShellSigns): boolean {
  if (words > MAX_WORDS) return false
  if (text === '[…]' && pictures.length === 0) return true
  if (signs.hasPostProse) return false
  return PLACEHOLDER.test(text) || (pictures.length === 0 && (signs.hasEmptyMount || ASKS_FOR_SCRIPTS.test(text)))
}
