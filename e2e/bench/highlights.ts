import type { Page } from '@playwright/test'
import { plainTextOf } from '../../shared/plain-text'
import { quoteOf } from '../../shared/text-quote'
import { serveBlog } from '../support/blog'
import { startWeb } from '../support/web'
import { words } from './app/big-web'
import { withNewProfile } from './app/with-new-profile'
import { median, percentile, rounded, seeded } from './figures'

const HIGHLIGHTS = 200
const ROUNDS = 30

/** From the click on a row until the frame that shows its article, and until the one that shows its highlights. */
function timeOpening(page: Page, title: string, painted: number): Promise<[text: number, paint: number]> {
  return page.evaluate(
    async ([wanted, count]): Promise<[number, number]> => {
      // A pause between clicks, as a person would leave.
      await new Promise((resolve) => setTimeout(resolve, 300))
      const row = [...document.querySelectorAll<HTMLElement>('.article-row')].find((each) =>
        each.textContent.includes(wanted),
      )
      const began = performance.now()
      const frameWith = async (isShown: () => boolean): Promise<number> => {
        do {
          if (performance.now() - began > 30_000) throw new Error(`${wanted} did not show.`)
          await new Promise(requestAnimationFrame)
        } while (!isShown())
        await new Promise((resolve) => setTimeout(resolve))
        return performance.now() - began
      }
      const hasText = (): boolean => document.querySelector('article h2')?.textContent === wanted
      row?.click()
      return Promise.all([
        frameWith(hasText),
        frameWith(() => hasText() && (CSS.highlights.get('kept')?.size ?? 0) === count),
      ])
    },
    [title, painted] as const,
  )
}

/** Opens an article of 4,000 words that has 200 highlights, in turn with one of the same length that has none. */
export async function run(): Promise<void> {
  const random = seeded(1)
  const sentence = (): string => Array.from({ length: 20 }, () => words[Math.floor(random() ** 3 * 3000)]).join(' ')
  const longText = (): string =>
    Array.from({ length: 50 }, () => `<p>${[1, 2, 3, 4].map(sentence).join('. ')}.</p>`).join('')
  const web = await startWeb()
  const blog = serveBlog(web, { posts: 2 })
  for (const post of blog.posts) post.html = longText()
  await withNewProfile(web.port, async ({ reader, page }) => {
    await reader.subscribe({ url: blog.home })
    const [first] = (await reader.listArticles({ limit: 1 })).articles
    const { id: articleId, html, textId } = await reader.getArticle({ id: first?.id ?? 0 })
    const text = plainTextOf(html)
    for (let n = 0; n < HIGHLIGHTS; n++) {
      const start = Math.floor((n * text.length) / HIGHLIGHTS)
      const quote = quoteOf(text, { start, end: start + 60 })
      await reader.addHighlight({ articleId, ...quote, textId, start, note: n % 4 === 0 ? sentence() : '' })
    }
    await page.getByRole('option').first().waitFor()
    const rounds = []
    for (let round = 0; round < ROUNDS; round++)
      rounds.push({
        plain: await timeOpening(page, 'Note 1', 0),
        marked: await timeOpening(page, 'Note 2', HIGHLIGHTS),
      })

    const baseline = median(rounds.map(({ plain }) => plain[0]))
    const figures = (times: number[]): object => ({
      'median (ms)': rounded(median(times)),
      'p95 (ms)': rounded(percentile(times, 0.95)),
      ratio: rounded(median(times) / baseline),
    })
    console.table({
      'no highlights': figures(rounds.map(({ plain }) => plain[0])),
      [`${HIGHLIGHTS} highlights: the text`]: figures(rounds.map(({ marked }) => marked[0])),
      [`${HIGHLIGHTS} highlights: all painted`]: figures(rounds.map(({ marked }) => marked[1])),
    })
  })
  await web.stop()
}
