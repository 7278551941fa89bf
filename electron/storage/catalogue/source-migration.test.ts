import { expect, test } from 'vitest'
import { migrations } from './migrations'
import { loadSqlLibrary, Sql } from './sql'

const url = 'https://orchard.example/'

/** Takes one format 2 feed, and a move whose Undo would restore the same fields, to the present format. */
async function upgraded(fields: object) {
  const sql = new Sql(await loadSqlLibrary(), null)
  for (const statement of migrations.slice(0, 2).flat()) sql.run(statement)
  sql.run('INSERT INTO feeds VALUES (7, ?)', [
    JSON.stringify({ id: 7, url, addresses: [{ url, since: 5 }], ...fields }),
  ])
  sql.run('INSERT INTO moves VALUES (1, ?)', [JSON.stringify({ id: 1, feedId: 7, undo: { fields } })])
  for (const statement of migrations.slice(2).flat()) sql.run(statement)
  const read = (table: string) => JSON.parse(sql.rows<[string]>(`SELECT document FROM ${table}`)[0]?.[0] ?? 'null')
  return { feed: read('feeds'), undo: read('moves').undo, intent: read('intents') }
}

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
  const { feed: record, undo } = await upgraded({ validators, bodyHash: 'h', ...fields })
  expect(record.source).toEqual(source)
  expect([record.page, record.bodyHash, undo.fields.source, undo.fields.page].filter(Boolean)).toEqual([])
  expect(undo.fromKind).toBe(source.kind)
})

test('a placeholder feed from an old import is removed, and its articles keep its name', async () => {
  const removed = { at: 5, why: 'unsubscribed' }
  expect(await upgraded({ removed, lastCheckedAt: null, homepage: url, title: 'Orchard' })).toMatchObject({
    feed: null,
    intent: { kind: 'detach', feedId: 7, site: { title: 'Orchard', homepage: url, feedUrl: null, source: url } },
  })
  expect((await upgraded({ removed: { ...removed, at: 6 }, lastCheckedAt: null })).feed).toMatchObject({ id: 7 })
})
