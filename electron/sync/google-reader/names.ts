import { plainPath } from '../backend/names'

export type Dialect = 'freshrss' | 'miniflux' | 'other'

/** The category that a server puts a feed in when it is given none. FreshRSS names it in the user's language. */
const TOP_LEVEL: Record<Dialect, string[]> = {
  freshrss: [
    'Uncategorized',
    'Bez kategórie',
    'Brak kategorii',
    'Kategorisiz',
    'Kategória nélküli',
    'Luokittelematon',
    'Neklasificēts',
    'Nezařazeno',
    'Niet ingedeeld',
    'Pas triat',
    'Sans catégorie',
    'Sem categoria',
    'Senza categoria',
    'Sin categorizar',
    'Tidak ada kategori',
    'Unkategorisiert',
    'Без категории',
    'ללא קטגוריה',
    'دسته بندی نشده',
    '未分类',
    '未分類',
    '분류 없음',
  ],
  miniflux: ['All'],
  other: [],
}

/**
 * FreshRSS silently refuses a label and a category with the same name. Whichever comes second gets this invisible
 * suffix.
 */
export const CLASH_SUFFIX = '\u2060'

export const withoutClashSuffix = (name: string): string => name.replaceAll(CLASH_SUFFIX, '')

export const folderOf = (category: string, dialect: Dialect): string =>
  TOP_LEVEL[dialect].includes(category.trim()) ? '' : plainPath(withoutClashSuffix(category))

const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u

/** FreshRSS sends some punctuation in its full-width form, which East Asian text also uses in its own right. */
export function withPlainPunctuation(text: string, dialect: Dialect, field: 'feed' | 'post'): string {
  if (dialect !== 'freshrss') return text
  const replaced = field === 'feed' && !EAST_ASIAN.test(text) ? /[＆＜＞＂＾？＼／，；]/g : /[＆＜＞]/g
  return text.replace(replaced, (character) => character.normalize('NFKC'))
}
