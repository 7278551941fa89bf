import { describe, expect } from 'vitest'
import type { RuleDraft } from '../../shared/rules'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { countDown, HOME, post, type Post, posts, rss, status } from '../testing/samples'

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

test('a whole-word rule does not match inside "said", and a rule with no `match` still looks inside words', async ({
  rig,
}) => {
  await rig.subscribeToBlog(rss(titled('She said so', 'On AI', 'Machine learning')))
  expect(await previewed(rig, { contains: 'AI, machine learning' })).toEqual(['On AI', 'Machine learning'])
  expect(await previewed(rig, { match: undefined })).toEqual(['She said so', 'On AI'])
  const withoutMatch = { field: 'title', contains: 'AI, m', scope: { kind: 'all' }, action: 'hide' } as const
  await rig.reader.saveRule({ rule: withoutMatch, applyNow: true })
  await rig.restart()
  expect(await rig.reader.listRules()).toEqual([{ id: 1, ...withoutMatch }])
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

test('a Hide rule’s preview lists what it has hidden and counts kept articles apart, and a changed action applies to both', async ({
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
  await rig.publish(rss([{ ...post(99), title: 'AI two' }, ...titled('AI one', 'Pears')]))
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
  const older = countDown(94, 90).map(excerpt)

  async function subscribe(rig: Rig, draft: RuleDraft) {
    await rig.subscribeToBlog(rss(older))
    await rig.reader.saveRule({ rule: draft })
    rig.web.serve({ ...page(98, 'And then a quince.'), ...page(99, 'And then a pear.') })
  }
  const arrive = (rig: Rig) => rig.publish(rss([excerpt(99), excerpt(98), ...older]))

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
    await rig.publish(rss([excerpt(99), excerpt(98), excerpt(97), ...older]))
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
    expect((await rig.reader.fetchFullText(old!)).html).toContain('quince')
    await rig.reader.setStarred({ ids: [quince!.id, old!.id], starred: true })
    await rig.settle()
    expect(await rig.articles({ view: 'starred' })).toMatchObject([{ read: false }, { read: false }])
  })
})

test('a rule tests the links of stored articles', async ({ rig }) => {
  await rig.subscribeToBlog(rss([{ ...post(2), link: `${HOME}shorts/2` }, post(1)]))
  const onLink = { field: 'link', contains: '/shorts/', action: 'hide', scope: { kind: 'all' } } as const
  await rig.reader.saveRule({ rule: onLink, applyNow: true })
  expect(await rig.titles()).toEqual(['Grafting 1'])
})

test('Undo of a rule reverts its marks on articles that another rule hides', async ({ rig }) => {
  await rig.subscribeToBlog(rss(posts(1, 2)))
  const markRead = { field: 'title', contains: 'Grafting', action: 'read', scope: { kind: 'all' } } as const
  const hide = await rig.reader.saveRule({ rule: { ...markRead, contains: '2', action: 'hide' }, applyNow: true })
  expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 1'])
  const { applied } = await rig.reader.saveRule({ rule: markRead, applyNow: true })
  await rig.reader.undo({ undoId: applied.undoId })
  await rig.reader.deleteRule({ id: hide.id })
  expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 2', 'Grafting 1'])
})

describe('rules that match part of a word', () => {
  const substringRule = (fields: Partial<RuleDraft>) => rule({ match: undefined, ...fields })

  test('act on new articles by title, author, text and category, within their scope', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss([post(1)]))
    const empty = await rig.reader.createFolder({ name: 'Empty' })
    const rules = [
      substringRule({ contains: 'GRAFTING 2' }),
      substringRule({ field: 'author', contains: 'redaction', action: 'read', scope: { kind: 'feed', id: feedId } }),
      substringRule({ field: 'text', contains: 'week 4', action: 'star' }),
      substringRule({ field: 'category', contains: 'frost', action: 'notify' }),
      substringRule({ contains: 'grafting', scope: { kind: 'folder', id: empty.id } }),
    ]
    for (const each of rules) await rig.reader.saveRule({ rule: each })
    const items = [
      { ...post(5), extra: '<category>Frost</category>' },
      post(4),
      { ...post(3), extra: '<author>Rédaction</author>' },
      post(2),
    ]
    await rig.publish(rss(items))
    expect((await rig.articles()).map(({ title, read, starred }) => [title, read, starred])).toEqual([
      ['Grafting 5', false, false],
      ['Grafting 4', false, true],
      ['Grafting 3', true, false],
      ['Grafting 1', false, false],
    ])
    expect(rig.announced.map(({ title }) => title)).toEqual(['Grafting 5'])
  })

  test('can be previewed and applied to stored articles, and deleting one shows what only it hid', async ({ rig }) => {
    await rig.subscribeToBlog()
    const wide = substringRule({ field: 'text', contains: 'decent' })
    expect(await rig.reader.previewRule({ rule: wide })).toMatchObject({ count: 5 })
    await rig.reader.setStarred({ ids: [(await rig.articles())[0].id], starred: true })
    await rig.reader.saveRule({ rule: substringRule({ contains: 'ting 1' }), applyNow: true })
    const { id } = await rig.reader.saveRule({ rule: wide, applyNow: true })
    expect(await rig.titles()).toEqual(['Grafting 5'])
    await rig.reader.deleteRule({ id })
    expect(await rig.titles()).toEqual([5, 4, 3, 2].map((n) => `Grafting ${n}`))
  })
})
