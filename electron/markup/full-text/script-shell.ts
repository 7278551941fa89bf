import type { PreparedText } from '../model'
import { lineOf } from './dom'

/** Where React, Vue, Next.js, Nuxt, Gatsby, Angular and Discourse draw the page. */
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, #___gatsby, app-root, #d-splash'
/** A post may use these words in a sentence. A placeholder has them alone, or at the very end. */
const PLACEHOLDER =
  /(?:Loading|Please wait|Wird geladen|Chargement|Cargando|Carregando|Caricamento|Загрузка|読み込み中|加载中|載入中|로딩 ?중)(?:…|\.{3}|\.?$)/
const ASKS_FOR_SCRIPTS =
  /(?:requires?|needs?|without|turn on|activer?|aktivieren|activar?|habilit\w+|ativ\w+)\W+(?:\w+ ){0,2}javascript|javascript\W*(?:\w+ ){0,3}(?:enabled|disabled|required|(?:de)?aktivier|を有効)|[启啟]用 ?javascript/i
const MOST_WORDS = 40

/** Call it before extraction, which takes the document apart. */
export const hasEmptyMountPoint = (document: Document): boolean =>
  [...document.querySelectorAll(MOUNT_POINTS)].some((element) => !lineOf(element) && !element.querySelector('img'))

/** Whether a page's text is only what it shows until its scripts have run. A short post is not. */
export function isScriptShell({ text, words, pictures }: PreparedText, hasEmptyMount: boolean): boolean {
  if (words > MOST_WORDS) return false
  if (PLACEHOLDER.test(text)) return true
  if (pictures.length > 0) return false
  return hasEmptyMount || text === '[…]' || ASKS_FOR_SCRIPTS.test(text)
}
