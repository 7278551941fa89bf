import { prepareText } from '../markup/prepare-text'
import type { ExportedArticle } from './page'

const URL = 'https://harbour.example/pilot'

/** An article whose text has been through the sanitiser, as a stored one has. */
export const exported = (html: string, fields: Partial<ExportedArticle> = {}): ExportedArticle => ({
  title: 'Taking the pilot aboard',
  author: 'Ada',
  feedTitle: 'Harbour Log',
  url: URL,
  publishedAt: new Date(2024, 5, 4, 12).getTime(),
  language: 'en',
  enclosures: [],
  html: prepareText({ html, baseUrl: URL, postUrl: URL, source: 'https://harbour.example/feed' }).html,
  ...fields,
})
