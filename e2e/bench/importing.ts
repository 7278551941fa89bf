// npm run bench -- importing
// Imports a Pocket export into a new library in the real app, until Later lists it. No page can be reached.
import type { Reader } from '../../shared/contract'
import type { RunningApp } from '../support/launch'
import { startWeb } from '../support/web'
import { withNewProfile } from './app/with-new-profile'
import { check, rounded, seeded, timed } from './figures'

const SIZES = [5000, 50_000]

/** Pocket's CSV export, with one site for every 10 links and one tag for every 50. Each link has two tags, and half are unread. */
function pocketCsv(count: number): string {
  const random = seeded(count)
  const among = (share: number): number => Math.floor(random() * count * share)
  const rows = Array.from({ length: count }, (_, n) => {
    const [url, tags] = [`https://site${among(0.1)}.example/posts/${n}`, `tag${among(0.02)}|tag${among(0.02)}`]
    return [`Notes on boat ${n}`, url, 1.7e9 - n * 3600, tags, n % 2 ? 'archive' : 'unread'].join()
  })
  return ['title,url,time_added,tags,status', ...rows].join('\n')
}

async function measure(app: RunningApp, links: number): Promise<{ links: number; ms: number; again: number }> {
  const table = pocketCsv(links)
  async function importExpecting(added: number): Promise<void> {
    const report = await app.page.evaluate(
      (text) => (window as unknown as { reader: Reader }).reader.importBytes({ bytes: new TextEncoder().encode(text) }),
      table,
    )
    const { articles } = await app.reader.listArticles({ view: 'later', limit: 50 })
    check(report?.added === added && report.articles === links && articles.length === 50, 'import each link once')
  }
  // The library must have opened before the timing starts.
  await app.reader.getCounts()
  return { links, ms: await timed(() => importExpecting(links)), again: await timed(() => importExpecting(0)) }
}

export async function run(): Promise<void> {
  const web = await startWeb()
  const rows: Awaited<ReturnType<typeof measure>>[] = []
  for (const size of SIZES) rows.push(await withNewProfile(web.port, (app) => measure(app, size)))
  await web.stop()
  console.table(
    rows.map(({ links, ms, again }) => ({
      links,
      ms: rounded(ms),
      ratio: rounded(ms / rows[0]!.ms),
      'ms to import again': rounded(again),
    })),
  )
}
