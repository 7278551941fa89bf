import { describe, expect, onTestFinished, test } from 'vitest'
import { migrations } from './migrations'
import { loadSqlLibrary, Sql } from './sql'

const url = 'https://orchard.example/'

/** Migrates a format 2 catalogue with one document in each named table. Returns a function that reads a table's. */
async function upgrade(documents: Record<string, { id: string | number }>) {
  const sql = new Sql(await loadSqlLibrary(), null)
  onTestFinished(() => sql.close())
  for (const statement of migrations.slice(0, 2).flat()) sql.run(statement)
  for (const [table, document] of Object.entries(documents))
    sql.run(`INSERT INTO ${table} VALUES (?, ?)`, [document.id, JSON.stringify(document)])
  for (const statement of migrations.slice(2).flat()) sql.run(statement)
  return (table: string) => JSON.parse(sql.rows<[string]>(`SELECT document FROM ${table}`)[0]?.[0] ?? 'null')
}

/** Migrates a format 2 feed, and a move whose Undo would restore the same fields. */
async function upgradeFeed(fields: object) {
  const read = await upgrade({
    feeds: { id: 7, url, addresses: [{ url, since: 5 }], ...fields },
    moves: { id: 1, feedId: 7, undo: { fields } },
  })
  return { feed: read('feeds'), undo: read('moves').undo, intent: read('intents') }
}

describe('coverage', () => {
  const gap = { after: 20, before: 50, state: 'closing' }
  const search = { startedAt: 99, olderUrl: null, guid: 'a' }

  test.for([
    ['no post', { newestPostAt: null, coveredSince: null }, null],
    [
      'no gap',
      { newestPostAt: 60, coveredSince: 10, gap: null },
      { from: 10, to: 60, gaps: [], search: null, overrun: null },
    ],
    [
      'an open gap',
      { newestPostAt: 60, coveredSince: 50, gap: { ...gap, ...search } },
      { from: 20, to: 60, gaps: [{ ...gap, dismissed: false }], search: { ...search, failures: 0 }, overrun: null },
    ],
  ] as const)('a format 2 feed with %s gets its coverage', async ([, fields, coverage]) => {
    const { feed, undo } = await upgradeFeed(fields)
    for (const record of [feed, undo.fields]) {
      expect(record.coverage).toEqual(coverage)
      expect(Object.keys(record).filter((name) => name === 'gap' || name === 'coveredSince')).toEqual([])
    }
  })

  test.for([
    ['done', true, 'incomplete'],
    ['done', false, 'done'],
    ['running', true, 'running'],
  ] as const)('a format 2 archive that is %s (at a limit: %s) becomes %s', async ([state, limited, expected]) => {
    const { feed } = await upgradeFeed({ archive: { state, limited } })
    expect(feed.archive).toEqual({ state: expected, limited })
  })
})

describe('sources', () => {
  const validators = { etag: '"a"', lastModified: null }
  const list = { url, siteTitle: 'Orchard', validators, passedOver: [3], oldestFirst: false, feeds: [] }
  const notice = { since: 9, dismissed: true }
  const feed = { kind: 'feed', validators, bodyHash: 'h', unmodifiedSince: null, validatorsLiedAt: null, standIn: null }

  test.for([
    ['a feed', {}, feed],
    ['a page not yet read', { source: 'page' }, { kind: 'page', list: null }],
    ['a followed page', { source: 'page', page: { ...list, ...notice, standsIn: false } }, { kind: 'page', list }],
    [
      'a stand-in',
      { source: 'page', page: { ...list, ...notice, standsIn: true } },
      { ...feed, standIn: { ...list, ...notice, isDown: false } },
    ],
    [
      'a stand-in that is down',
      { source: 'feed', page: { ...list, ...notice, standsIn: true } },
      { ...feed, standIn: { ...list, ...notice, isDown: true } },
    ],
  ] as const)('%s of format 2 gets its source', async ([, fields, source]) => {
    const { feed: record, undo } = await upgradeFeed({ validators, bodyHash: 'h', ...fields })
    expect(record.source).toEqual(source)
    expect([record.page, record.bodyHash, undo.fields.source, undo.fields.page].filter(Boolean)).toEqual([])
    expect(undo.fromKind).toBe(source.kind)
  })

  test('a placeholder feed from an old import is removed, and its articles keep its name', async () => {
    const removed = { at: 5, why: 'unsubscribed' }
    expect(await upgradeFeed({ removed, lastCheckedAt: null, homepage: url, title: 'Orchard' })).toMatchObject({
      feed: null,
      intent: { kind: 'detach', feedId: 7, site: { title: 'Orchard', homepage: url, feedUrl: null, source: url } },
    })
    expect((await upgradeFeed({ removed: { ...removed, at: 6 }, lastCheckedAt: null })).feed).toMatchObject({ id: 7 })
  })
})

test('a sync account of format 2 keeps its links, and an old subscription that stayed is judged again', async () => {
  const documents = {
    sync_account: { id: 'account', kind: 'miniflux', lastSyncedAt: 7, recovering: false },
    sync_links: { id: 'feed/1 a', stream: 'feed/1', label: '[1]', name: null, state: 'left-seen' },
    sync_offers: { id: 'b', label: '', refusals: 1 },
  }
  const read = await upgrade(documents)
  expect(Object.keys(documents).map(read)).toEqual([
    {
      id: 'account',
      protocol: 'google-reader',
      dialect: 'miniflux',
      reviewing: false,
      hasLabels: false,
      lastSyncedAt: 7,
      lastNewsAt: 7,
      listingFrom: null,
      recovering: false,
    },
    { id: 'feed/1 a', subscription: 'feed/1', folder: '[1]', name: null, state: 'linked' },
    { id: 'b', folder: '', refusals: 1 },
  ])
})
