import iconv from 'iconv-lite'
import { expect } from 'vitest'
import { test } from '../../testing/engine-test'
import { FEED, HOME, START } from '../../testing/samples'
import { DAY } from '../../../shared/time'

const RUSSIAN = ['Весенняя обрезка', 'Прививка груши', 'Сбор яблок']
const POLISH = ['Wiosenne cięcie w sadzie', 'Jak szczepić stare grusze', 'Pierwszy zbiór jabłek']
const date = (n: number) => `<pubDate>${new Date(START - (n + 1) * DAY).toUTCString()}</pubDate>`

const IDENTITIES = {
  'ids and dates': (n) => `<guid>${n}</guid>${date(n)}`,
  'links alone': (n) => `<link>${HOME}${n}</link>`,
  'ids that are garbled too': (n) => `<guid>${HOME}${POLISH[n]}</guid><link>${HOME}${POLISH[n]}</link>${date(n)}`,
  'dates alone': date,
}

test.for([
  ['ids and dates', RUSSIAN, 'windows-1251'],
  ['links alone', RUSSIAN, 'windows-1251'],
  ['ids that are garbled too', POLISH, 'windows-1250'],
  ['dates alone', POLISH, 'windows-1250'],
] as const)('garbled posts with %s are corrected, and not stored twice', async ([kind, titles, actual], { rig }) => {
  const items = titles.map(
    (title, n) => `<item><title>${title}</title>${IDENTITIES[kind](n)}<description>${title}!</description></item>`,
  )
  const declaredAs = (encoding: string) => ({
    headers: { 'content-type': 'application/rss+xml' },
    body: iconv.encode(
      `<?xml version="1.0" encoding="${encoding}"?><rss><channel><title>Orchard</title>${items.join('')}</channel></rss>`,
      actual,
    ),
  })
  await rig.subscribeToBlog(declaredAs('windows-1252'))
  await rig.readAll()
  rig.web.serve({ [FEED]: declaredAs(actual) })
  await rig.reader.refresh({})
  expect((await rig.titles()).toSorted()).toEqual(titles.toSorted())
  expect(await rig.titles({ view: 'unread' })).toEqual([])
})
