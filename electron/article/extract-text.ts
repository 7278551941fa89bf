import { Readability } from '@mozilla/readability'
import { escapeUTF8 } from 'entities'
import { isBetterText } from './is-better-text'
import type { Extraction } from './model'
import { pageDocument } from './page-document'
import { readPrepared } from './plain-text'
import { prepareText } from './prepare-text'

const NO_BETTER: Extraction = { kind: 'no-better' }

export function extractText(
  page: { html: string; url: string },
  post: { title: string; feedHtml: string; source: string },
): Extraction {
  const document = pageDocument(page.html)
  if (!document) return NO_BETTER
  const baseUrl = URL.parse(document.querySelector('base[href]')?.getAttribute('href') ?? '', page.url)?.href
  const titles = [...document.querySelectorAll('title, h1')].map((heading) => heading.textContent)

  const article = new Readability(document).parse()
  if (!article?.content) return NO_BETTER
  const html = article.dir ? `<div dir="${escapeUTF8(article.dir)}">${article.content}</div>` : article.content
  const text = prepareText({ html, baseUrl: baseUrl ?? page.url, postUrl: page.url, source: post.source })
  const known = { title: post.title, ...readPrepared(post.feedHtml) }
  return isBetterText(text, [article.title ?? '', ...titles], known) ? { kind: 'extracted', text } : NO_BETTER
}
