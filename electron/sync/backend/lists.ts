import { SyncFailure } from './failure'
import type { ItemList, ItemPage, SyncBackend } from './model'

/** A page size at least as large as any server allows. */
export const FULL_PAGE = 100_000
/** A list with more pages than this is taken to be looping. */
const MAX_PAGES = 5000

type FetchPage<Page = ItemPage> = (from: string | null) => Promise<Page>

export async function* pagesOf<Page extends ItemPage>(fetchPage: FetchPage<Page>): AsyncGenerator<Page> {
  for (let count = 0, from: string | null = null; count < MAX_PAGES; count++) {
    const page: Page = await fetchPage(from)
    yield page
    if (!page.next || page.next === from || page.ids.length === 0) return
    from = page.next
  }
  throw new SyncFailure('garbled')
}

export const listIds = (backend: SyncBackend, list: ItemList): Promise<string[]> =>
  allIds((from) => backend.page(list, FULL_PAGE, from))

export async function allIds(fetchPage: FetchPage): Promise<string[]> {
  return (await Array.fromAsync(pagesOf(fetchPage), ({ ids }) => ids)).flat()
}
