import { snapshotPath } from '../catalogue/generations'
import { articlesCopyPath, articlesPath, formatOneFolder } from '../library-files'
import { Connection } from '../sqlite/connection'
import { putInPlace, removeDatabase } from '../sqlite/copy'
import { recount } from './recount'
import { ARTICLES } from './schema'
import { raise } from './transaction'
import { UNKNOWN_RULE } from '../upgrade'

// Format 1 kept articles in the catalogue. Its `hidden` was 1 for a rule, 2 for retention, 3 for an unsubscribed feed,
// 4 for a twin and 5 for an undone move.

export interface UpgradeStep {
  /** The highest id that has been copied. */
  lastId: number
  done: number
  total: number
}

const ARTICLES_PER_STEP = 20_000

/** The articles are copied into a file of format 2, which the later migrations then convert like any other. */
const FORMAT_2 = { ...ARTICLES, migrations: ARTICLES.migrations.slice(0, 1) }

function begin(db: Connection): UpgradeStep {
  db.exec("INSERT INTO feeds (id, gone) SELECT id, document ->> '$.removed' IS NOT NULL FROM old.feeds")
  return { lastId: 0, done: 0, total: db.number('SELECT count(*) FROM old.articles JOIN old.headers USING (id)') }
}

function copySome(db: Connection, { lastId, done, total }: UpgradeStep): UpgradeStep {
  // A twin's star is its survivor's; `merged` remembers it.
  const copied = db.run(
    `INSERT INTO main.articles (id, feed_id, published_at, arrival, read_at, starred, muted, expired, purged, twin, disowned, feed_gone)
      SELECT id, feed_id, published_at, arrival, read_at, starred AND hidden != 4, hidden = 1, hidden = 2, hidden = 2,
        hidden = 4, hidden = 5, coalesce((SELECT gone FROM main.feeds WHERE feeds.id = feed_id), 0)
      FROM old.articles JOIN old.headers USING (id) WHERE id > ? ORDER BY id LIMIT ?`,
    lastId,
    ARTICLES_PER_STEP,
  )
  if (copied === 0) throw new Error('The upgrade found fewer articles than it had counted')
  db.run(
    `INSERT INTO main.headers SELECT id, guid, url, title, date, text_hash, '', content_hash, words, excerpt, withdrawn
      FROM main.articles JOIN old.headers USING (id) WHERE id > ?`,
    lastId,
  )
  return { lastId: db.number('SELECT max(id) FROM main.articles'), done: done + copied, total }
}

function copyRest(db: Connection): void {
  const merged = (role: string, field: string): string => `
    INSERT OR IGNORE INTO merged (move, article, role, had_star)
      SELECT moves.id, value, '${role}', (SELECT starred FROM old.articles WHERE articles.id = value)
      FROM old.moves, json_each(document, '$.undo.merge.${field}') WHERE document ->> '$.status' = 'applied';`
  db.exec(`
    INSERT INTO rule_matches SELECT id, ${UNKNOWN_RULE} FROM main.articles WHERE muted;
    INSERT INTO main.downloads SELECT id, feed_id, rank, page, attempts, not_before, 0 FROM old.downloads JOIN main.articles USING (id);
    INSERT INTO main.counters SELECT name, value FROM old.counters WHERE name IN ('articles', 'arrivals');
    INSERT INTO media SELECT document ->> '$.articleId', substr(id, instr(id, ' ') + 1), document ->> '$.position',
      document ->> '$.file.name', coalesce(document ->> '$.file.type', ''), coalesce(document ->> '$.file.bytes', 0)
      FROM old.playback;
    ${merged('taken', 'taken')} ${merged('twin', 'twins')} ${merged('starred', 'starred')}
  `)
  raise(
    db,
    'newest_date',
    db.number('SELECT max(date) FROM main.articles JOIN main.headers USING (id) WHERE date = published_at'),
  )
}

function migrateAndCount(draft: string): void {
  const db = new Connection(draft, ARTICLES)
  try {
    db.migrate()
    db.transaction('IMMEDIATE', () => {
      recount(db)
      // Any later write shows that this file is newer than the catalogue that it came from.
      db.exec("DELETE FROM counters WHERE name = 'writes'")
    })
    db.exec('PRAGMA journal_mode = WAL')
  } finally {
    db.close()
  }
}

function verifyCopy(db: Connection): void {
  const summary = (schema: string, starred: string): string | undefined =>
    db.column<string>(
      `SELECT json_array(count(*), sum(id), sum(feed_id), sum(read_at % 1000003), sum(id * (${starred})), sum(length(title)))
        FROM ${schema}.articles JOIN ${schema}.headers USING (id)`,
    )[0]
  const isSame = summary('main', 'starred') === summary('old', 'starred AND hidden != 4')
  if (!isSame || db.column('PRAGMA main.quick_check(1)')[0] !== 'ok')
    throw new Error('The upgraded articles differ from the old')
}

/**
 * Returns `null` once the new file is verified and in place. Until then only a draft is written, so a crash loses
 * nothing.
 */
export function upgradeStep(directory: string, step: UpgradeStep | null): UpgradeStep | null {
  const path = articlesPath(directory)
  const draft = `${path}.upgrading`
  if (!step) removeDatabase(draft)
  const isLast = step !== null && step.done >= step.total
  try {
    const db = new Connection(draft, FORMAT_2)
    try {
      db.migrate()
      db.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF')
      db.run('ATTACH ? AS old', snapshotPath(formatOneFolder(directory), 1))
      if (!isLast) return db.transaction('DEFERRED', () => (step ? copySome(db, step) : begin(db)))
      db.transaction('DEFERRED', () => copyRest(db))
      verifyCopy(db)
    } finally {
      db.close()
    }
    migrateAndCount(draft)
    for (const stale of [path, articlesCopyPath(directory)]) removeDatabase(stale)
    putInPlace(draft, path)
    return null
  } catch (error) {
    removeDatabase(draft)
    throw error
  }
}
