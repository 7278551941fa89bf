export interface Choice {
  key: string
  label: string
  note?: string
  /** Extra words that match this choice. */
  keywords?: string
  choose: () => void
}

/** Japanese and Chinese input methods type Latin letters at full width. */
const plain = (text: string): string => text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase()
const wordsOf = (text: string): string[] => text.split(/[\s/]+/).filter(Boolean)

/**
 * The choices that contain every word. Exact names rank first, then prefixes, then other matches, then keyword matches.
 */
export function matching<Named extends Pick<Choice, 'label' | 'keywords'>>(choices: Named[], typed: string): Named[] {
  const words = wordsOf(plain(typed))
  const whole = words.join('')
  const holdsAll = (text: string): boolean => words.every((word) => text.includes(word))
  const rank = ({ label, keywords = '' }: Named): number => {
    // Spaces are removed, so that "backup" is a prefix of "Back up library".
    const name = wordsOf(plain(label)).join('')
    return [
      name === whole,
      name.startsWith(whole),
      holdsAll(plain(label)),
      holdsAll(plain(`${label} ${keywords}`)),
    ].indexOf(true)
  }
  return choices
    .map((choice) => ({ choice, rank: rank(choice) }))
    .filter((ranked) => ranked.rank >= 0)
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ choice }) => choice)
}

/**
 * Enter picks the first choice, so the order is: existing items with exactly the typed name or path, offers to create
 * it, then partial matches.
 */
export function matchingOrNew<Named extends Pick<Choice, 'label'>>(
  choices: Named[],
  typed: string,
  creations: Named[],
): Named[] {
  const found = matching(choices, typed)
  const pathOf = (text: string): string =>
    `/${plain(text)
      .split('/')
      .map((name) => name.trim())
      .join('/')}`
  const named = found.filter(
    ({ label }) => pathOf(label) === pathOf(typed) || plain(label).endsWith(` / ${plain(typed)}`),
  )
  return [...named, ...creations, ...found.filter((choice) => !named.includes(choice))]
}
