import type { Page } from '@playwright/test'
import type { Reader } from '../../../shared/contract'

export type Clicks = Record<'switch feed' | 'open an article' | 'mark read', number[]>

/**
 * Times each action in the page, from its event until the frame that shows its result has been drawn. Marking read is
 * timed until it is durable. It goes on for `rounds`, or for as long as a refresh of everything takes.
 */
export function clickAround(page: Page, rounds: number | 'during a refresh'): Promise<Clicks> {
  return page.evaluate(async (length) => {
    const { reader } = window as unknown as { reader: Reader }
    const clicks: Clicks = { 'switch feed': [], 'open an article': [], 'mark read': [] }
    const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))
    const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)]
    const textOf = (selector: string): string => all(selector)[0]?.textContent?.trim() ?? ''

    async function time(name: keyof Clicks, act: () => unknown, isShown: () => boolean): Promise<void> {
      await pause(120)
      const began = performance.now()
      await act()
      await new Promise<void>((resolve, reject) => {
        const observer = new MutationObserver(() => isShown() && (observer.disconnect(), resolve()))
        observer.observe(document.body, { childList: true, subtree: true, characterData: true })
        if (isShown()) resolve(observer.disconnect())
        setTimeout(() => reject(new Error(`"${name}" showed no result.`)), 30_000)
      })
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
      clicks[name].push(performance.now() - began)
    }

    let refreshing = length === 'during a refresh'
    if (refreshing) void reader.refresh({}).finally(() => (refreshing = false))
    for (let round = 0; typeof length === 'number' ? round < length : refreshing; round++) {
      const feeds = all('[role=treeitem]').filter(
        (row) => /Blog \d/.test(row.textContent) && row.ariaSelected !== 'true',
      )
      const feed = feeds[round % Math.min(15, feeds.length)]
      const name = /Blog \d+/.exec(feed?.ariaLabel ?? '')?.[0]
      // In a feed's own list the rows do not name the feed, so the switch is detected by new row elements.
      const former = new Set(all('.article-row'))
      const isListed = (): boolean =>
        all('.pane-title h2').some(({ textContent }) => textContent === name) &&
        all('.article-row').filter((row) => !former.has(row)).length > 1
      await time('switch feed', () => feed?.click(), isListed)

      const row = all('.article-row')[round % 5]
      const title = row?.querySelector('.row-title')?.textContent?.trim()
      await time(
        'open an article',
        () => row?.click(),
        () => textOf('article h2') === title && textOf('article p a') !== '',
      )

      const { articles } = await reader.listArticles({ view: 'unread', limit: 1 })
      await time(
        'mark read',
        () => reader.setRead({ ids: articles.map(({ id }) => id), read: true }),
        () => true,
      )
    }
    return clicks
  }, rounds)
}

export function timeSearches(page: Page, searches: string[]): Promise<number[]> {
  return page.evaluate(async (list) => {
    const { reader } = window as unknown as { reader: Reader }
    const times: number[] = []
    for (const search of list) {
      const began = performance.now()
      const { articles } = await reader.listArticles({ search, limit: 50 })
      if (articles.length === 0) throw new Error(`Nothing was found for ${search}.`)
      times.push(performance.now() - began)
    }
    return times
  }, searches)
}

/** Scrolls the list to its end, a page of articles at a time. Returns the rows passed and the largest DOM size. */
export function scrollToEnd(page: Page): Promise<{ rows: number; elements: number }> {
  return page.evaluate(async () => {
    const list = document.querySelector('[role=listbox]') as HTMLElement
    const lastRow = (): Element | undefined => [...list.querySelectorAll('[role=option]')].at(-1)
    let elements = 0
    while (lastRow()?.ariaPosInSet !== lastRow()?.ariaSetSize) {
      list.scrollTop = list.scrollHeight
      await new Promise(requestAnimationFrame)
      elements = Math.max(elements, document.querySelectorAll('*').length)
    }
    return { rows: Number(lastRow()?.ariaPosInSet), elements }
  })
}
