import type { ArticleSummary } from '../../../shared/model'

/**
 * An untitled post gets its first words as its title. Returns the rest of the excerpt after those words, or `null` if
 * the post has a real title.
 */
export function excerptAfterTitle({ title, excerpt }: Pick<ArticleSummary, 'title' | 'excerpt'>): string | null {
  if (title === excerpt) return ''
  const words = title.slice(0, -1)
  return title.endsWith('…') && excerpt.startsWith(words) ? excerpt.slice(words.length).trimStart() : null
}
