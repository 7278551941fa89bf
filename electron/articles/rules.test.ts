import { describe, expect } from 'vitest'
import type { RuleDraft } from '../../shared/rules'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, post, type Post, posts, rss, status } from '../testing/samples'

const rule = (fields: Partial<RuleDraft>): RuleDraft => ({
  field: 'title',
  contains: 'AI',
  match: 'words',
  scope: { kind: 'all' },
  action: 'hide',
  ...fields,
})
const titled = (...titles: string[]) => titles.map((title, index) => ({ ...post(90 - index), title }))
const previewed = async (rig: Rig, fields: Partial<RuleDraft>) =>
  (await rig.reader.previewRule({ rule: rule(fields) })).articles.map(({ title }) => title)

async function publish(rig: Rig, items: Post[]) {
  rig.web.serve({ [FEED]: rss(items) })
  await rig.reader.refresh({})
  await rig.settle()
}

test('a whole-word rule does not match inside "said", and a rule with no `match` still looks inside words', async ({
  rig,
}) => {
  await rig.subscribeToBlog(rss(titled('She said so', 'On AI', 'Machine learning')))
  expect(await previewed(rig, { contains: 'AI, machine learning' })).toEqual(['On AI', 'Machine learning'])
  expect(await previewed(rig, { match: undefined })).toEqual(['She said so', 'On AI'])
  const released = { field: 'title', contains: 'AI, m', scope: { kind: 'all' }, action: 'hide' } as const
  await rig.reader.saveRule({ rule: released, applyNow: true })
  await rig.restart()
  expect(await rig.reader.listRules()).toEqual([{ id: 1, ...released }])
  expect(await rig.titles()).toHaveLength(3)
})

test.for([
  [{ more: [{ field: 'title', contains: 'chess', match: 'words', not: true }] }, ['AI news']],
  [{ more: [{ field: 'category', contains: 'games', match: 'words' }] }, ['AI at chess']],
  [
    { needs: 'any', more: [{ field: 'title', contains: 'pear*', match: 'words' }] },
    ['AI news', 'AI at chess', 'Pears'],
  ],
  [{ field: 'category', contains: 'games', not: true }, ['AI news', 'Pears']],
] as [Partial<RuleDraft>, string[]][])('%j does to new posts what it previews', async ([fields, titles], { rig }) => {
  const [news, chess, pears] = titled('AI news', 'AI at chess', 'Pears') as [Post, Post, Post]
  await rig.reader.saveRule({ rule: rule({ ...fields, action: 'star' }) })
  await rig.subscribeToBlog(rss([news, { ...chess, extra: '<category>Games</category>' }, pears]))
  expect(await rig.titles({ view: 'starred' })).toEqual(titles)
  expect(await previewed(rig, { ...fields, action: 'star' })).toEqual(titles)
})

test('a Hide rule previews what it has hidden, but not what it spares, and a new action reaches both', async ({
  rig,
}) => {
  await rig.subscribeToBlog(rss(titled('AI one', 'AI two', 'Pears')))
  await rig.reader.setStarred({ ids: [(await rig.articles())[0]!.id], starred: true })
  const { id } = await rig.reader.saveRule({ rule: rule({}), applyNow: true })
  expect(await rig.titles()).toEqual(['AI one', 'Pears'])
  const preview = await rig.reader.previewRule({ rule: rule({}) })
  expect(preview).toMatchObject({ count: 1, spared: 1, articles: [{ title: 'AI two' }] })

  await rig.reader.saveRule({ id, rule: rule({ action: 'read' }), applyNow: true })
  expect(await rig.titles()).toHaveLength(3)
  expect(await rig.titles({ view: 'unread' })).toEqual(['Pears'])
})

test('the rules of a deleted folder go on acting on its feeds, and Undo gives them the folder again', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog(rss(titled('AI one', 'Pears')))
  const folder = await rig.reader.createFolder({ name: 'Garden' })
  await rig.reader.updateFeeds({ feedIds: [feedId], folderId: folder.id })
  const scope = { kind: 'folder', id: folder.id } as const
  await rig.reader.saveRule({ rule: rule({ scope }), applyNow: true })

  const { undoId, rules } = await rig.reader.deleteFolder(folder)
  await publish(rig, [{ ...post(99), title: 'AI two' }, ...titled('AI one', 'Pears')])
  expect([rules, await rig.titles()]).toEqual([1, ['Pears']])
  await rig.reader.undo({ undoId })
  expect(await rig.reader.listRules()).toMatchObject([{ scope }])
})

describe('in a feed of excerpts', () => {
  const excerpt = (n: number): Post => ({ ...post(n), html: `<p>Notes on grafting, week ${n}, written out […]</p>` })
  const page = (n: number, more: string) => ({
    [post(n).link]: {
      body: `<html><body><article><h1>Grafting ${n}</h1>${post(n).html}<p>${more}</p></article></body></html>`,
    },
  })
  const onText = (fields: Partial<RuleDraft>) => rule({ field: 'text', contains: 'quince', ...fields })
  const older = posts(90, 94).map((_, index) => excerpt(94 - index))

  async function subscribe(rig: Rig, draft: RuleDraft) {
    await rig.subscribeToBlog(rss(older))
    await rig.reader.saveRule({ rule: draft })
    rig.web.serve({ ...page(98, 'And then a quince.'), ...page(99, 'And then a pear.') })
  }
  const arrive = (rig: Rig) => publish(rig, [excerpt(99), excerpt(98), ...older])

  test('a rule on the text sees the full text, even after a restart', async ({ rig }) => {
    await subscribe(rig, onText({ action: 'notify' }))
    await rig.reader.saveRule({ rule: onText({ action: 'star' }) })
    await rig.reader.updateSettings({ downloadsPaused: true })
    await arrive(rig)
    await rig.restart()
    await rig.reader.updateSettings({ downloadsPaused: false })
    await rig.settle()
    expect(await rig.titles({ view: 'starred' })).toEqual(['Grafting 98'])
    expect(rig.announced.map(({ title }) => title)).toEqual(['Grafting 98'])
  })

  test('a negated text rule waits for the page, and uses the excerpt if the page fails', async ({ rig }) => {
    await subscribe(rig, onText({ action: 'star', not: true }))
    rig.web.serve({ [post(97).link]: status(404) })
    await publish(rig, [excerpt(99), excerpt(98), excerpt(97), ...older])
    expect(await rig.titles({ view: 'starred' })).toEqual(['Grafting 99', 'Grafting 97'])
  })

  test('a rule acts once, and leaves alone an older post whose page is fetched later', async ({ rig }) => {
    await subscribe(rig, onText({ action: 'read' }))
    await arrive(rig)
    const [, quince, old] = await rig.articles()
    expect(quince).toMatchObject({ read: true })
    await rig.reader.setRead({ ids: [quince!.id], read: false })
    rig.web.serve(page(94, 'An older quince.'))
    await rig.sleep(DAY)
    await rig.reader.fetchFullText(old!)
    await rig.reader.setStarred({ ids: [quince!.id, old!.id], starred: true })
    await rig.settle()
    expect(await rig.articles({ view: 'starred' })).toMatchObject([{ read: false }, { read: old!.read }])
  })
})
