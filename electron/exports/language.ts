import { francAll } from 'franc'
import type { Article } from '../../shared/model'
import { plainTextOf } from '../../shared/plain-text'
import { languageTag } from './epub/xml'

const SAMPLE_LENGTH = 2000
/** Many languages share the Latin and Cyrillic alphabets, and a few words do not tell them apart. */
const MIN_LETTERS = { sharedAlphabet: 60, otherScript: 4 }
/** A technical post in Hebrew or Japanese may have this share of its letters in Latin names and terms. */
const MAX_FOREIGN_LETTERS_SHARE = 0.7

export type Direction = 'ltr' | 'rtl'

export function directionOf(language: string | null | undefined): Direction {
  const { script } = new Intl.Locale(languageTag(language) ?? 'und').maximize()
  return /^(?:Arab|Hebr|Syrc|Thaa|Nkoo|Adlm|Rohg)$/.test(script ?? '') ? 'rtl' : 'ltr'
}

function detectLanguage({ title, html }: Pick<Article, 'title' | 'html'>): string | undefined {
  const prose = plainTextOf(html.replace(/<(pre|code|math)\b.*?<\/\1>/gs, ' ').slice(0, 20 * SAMPLE_LENGTH))
  const sample = `${title} ${prose}`.replace(/https?:\/\/\S+/g, '').slice(0, SAMPLE_LENGTH)
  const letters = sample.replace(/\P{L}+/gu, '')
  const shared = letters.replace(/[^\p{sc=Latin}\p{sc=Cyrillic}]+/gu, '').length
  const isShared = shared > letters.length * MAX_FOREIGN_LETTERS_SHARE
  if (letters.length < MIN_LETTERS[isShared ? 'sharedAlphabet' : 'otherScript']) return undefined
  // Latin names in a text of another script would mislead the detector, so they are removed.
  const ranked = francAll(isShared ? sample : sample.replace(/\p{sc=Latin}+/gu, ''), { minLength: 1 })
  // Only languages with a two-letter code count, or else English is often taken for Scots.
  return ranked.map(([code]) => new Intl.Locale(code).baseName).find((language) => language.length === 2)
}

/**
 * The feed's declared language. The detected one is used instead if none is declared, or if the two differ in writing
 * direction, which shows that the declaration is just a default.
 */
export function languageOf(article: Pick<Article, 'title' | 'html' | 'language'>): string | null {
  const tag = languageTag(article.language)
  const declared = tag === 'und' ? undefined : tag
  const detected = detectLanguage(article)
  const isDeclaredRight = declared && (!detected || directionOf(declared) === directionOf(detected))
  return (isDeclaredRight ? declared : detected) ?? null
}
