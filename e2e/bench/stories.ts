// npm run bench -- stories
// Lists and marks in an articles store of a million, where a tenth of the articles are copies, and where none is.
import { Connection } from '../../electron/storage/sqlite/connection'
import { markSelectionRead, setMarks } from '../../electron/storage/articles/marks'
import { recount } from '../../electron/storage/articles/recount'
import { ARTICLES } from '../../electron/storage/articles/schema'
import { page } from '../../electron/storage/articles/timeline'
import { Transaction } from '../../electron/storage/articles/transaction'
import { check, median, rounded } from './figures'

const SIZE = 1_000_000
const FOLDER = Array.from({ length: 20 }, (_, index) => index + 1)

/** The median of several runs, in milliseconds. */
function cpuTime(work: (run: number) => unknown, runs = 15): number {
  return median(
    Array.from({ length: runs }, (_, run) => {
      const before = process.cpuUsage()
      work(run)
      const { user, system } = process.cpuUsage(before)
      return (user + system) / 1000
    }),
  )
}

/** 500 feeds, with the newest 100,000 articles unread. With copies, two articles in every twenty are the same story. */
function measure(hasCopies: boolean): Record<string, number> {
  const db = new Connection(':memory:', ARTICLES)
  db.migrate()
  db.exec(`WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ${SIZE})
    INSERT INTO articles (id, feed_id, published_at, arrival, read_at, story)
      SELECT id, 1 + id % 500, id, 1, id <= ${SIZE * 0.9}, iif(${hasCopies} AND id % 20 < 2, id - id % 20, NULL) FROM ids;
    INSERT INTO headers SELECT id, NULL, NULL, 'Title', NULL, '', '', '', 0, 0, 0 FROM articles`)
  recount(db)
  const unread = { unread: true, withoutFeedIds: [0], folded: hasCopies }
  const write = (work: (tx: Transaction) => unknown): unknown =>
    db.transaction('IMMEDIATE', () => {
      const tx = new Transaction(db, Date.now())
      work(tx)
      return tx.finish()
    })
  const folder = { feedIds: FOLDER, folded: hasCopies }
  for (const selection of [unread, folder])
    check(page(db, selection, 'newest', 200).listed.length === 200, 'fill a page')
  const times = {
    'a page of All unread': cpuTime(() => page(db, unread, 'newest', 200)),
    'a page of a folder': cpuTime(() => page(db, folder, 'newest', 200)),
    'marking one read, with the counts': cpuTime((run) => {
      write((tx) => setMarks(tx, { ids: [SIZE - 20 * (run + 1)], read: true, origin: 'reader' }))
    }),
    'marking all read': cpuTime(() => write((tx) => markSelectionRead(tx, {})), 1),
  }
  check(db.number('SELECT count(*) FROM articles WHERE read_at = 0') === 0, 'mark every article read')
  db.close()
  return times
}

export function run(): void {
  const [plain, folded] = [measure(false), measure(true)]
  const rows = Object.entries(plain).map(([name, ms]) => [
    name,
    { ms: rounded(ms), 'ms with copies': rounded(folded[name]!), ratio: rounded(folded[name]! / ms) },
  ])
  console.table(Object.fromEntries(rows))
}
