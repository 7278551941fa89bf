import type { TextStoreAccess } from './text-store-access'
import type { ArticleStore } from './article-store'
import type { Catalogue } from './catalogue/catalogue'

/**
 * A change that spans stores is written in the order text store, articles, catalogue. Each step must be safe to repeat.
 */
export interface Stores {
  textStore: TextStoreAccess
  articles: ArticleStore
  catalogue: Catalogue
}
