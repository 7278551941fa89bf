import { create } from 'zustand'
import { loadCatalogue } from '../../shared/languages'
import { currentLanguage, ENGLISH, type Language, setLanguage } from '../../shared/translate'

/** Memoised components call this so that they re-render when the language changes. */
export const useLanguage = create<Language>(() => currentLanguage())

/** The language that the main process has written into the page. The development server writes none. */
export function pageLanguage(): Language {
  const { lang, dir, dataset } = document.documentElement
  return dataset.locale ? { tag: lang, locale: dataset.locale, direction: dir === 'rtl' ? 'rtl' : 'ltr' } : ENGLISH
}

let wanted: Language | undefined

/** Puts the window into the language that the main process has chosen. */
export async function adoptLanguage(language: Language): Promise<void> {
  wanted = language
  const catalogue = await loadCatalogue(language.tag)
  if (wanted !== language) return
  setLanguage(language, catalogue)
  Object.assign(document.documentElement, { lang: language.tag, dir: language.direction })
  useLanguage.setState(language)
}
