const CODE_IN_ADDRESS = /(?:[/._-]|[?&]lang=)([a-z]{2})(?:[_-][a-z]{2,4})?(?=[/.&]|$)/gi

let names: Intl.DisplayNames | undefined

/** The names are loaded on first use, since that is slow. */
function isLanguage(code: string): boolean {
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' })
  return names.of(code) !== undefined
}

/** `pt` for `pt-BR`. */
export const primaryLanguage = (tag: string | null | undefined): string | null =>
  /^[a-z]{2,3}(?![a-z])/i.exec(tag ?? '')?.[0].toLowerCase() ?? null

/** The language that an address names, as `/fr/rss.xml` and `blog.fr.xml` do. */
export function languageInAddress(url: string): string | null {
  const { pathname = '', search = '' } = URL.parse(url) ?? {}
  const codes = [...(pathname + search).matchAll(CODE_IN_ADDRESS)].map(([, code = '']) => code.toLowerCase())
  return codes.find(isLanguage) ?? null
}

/**
 * Sorts feeds so that those in the page's language come first, and those in another last. A feed that names no
 * language is in the site's main one.
 */
export function ownLanguageFirst<Feed>(
  feeds: Feed[],
  languageOf: (feed: Feed) => string | null,
  page: { url: string; language: string | null },
): Feed[] {
  const named = languageInAddress(page.url)
  const own = named ?? page.language
  const distance = (feed: Feed): number => {
    const language = languageOf(feed)
    if (language === null) return named === null ? 0 : 1
    return language === own ? 0 : 2
  }
  return feeds.toSorted((a, b) => distance(a) - distance(b))
}
