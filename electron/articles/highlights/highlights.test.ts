import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { plainTextOf } from '../../../shared/plain-text'
import { DAY } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { unwatched } from '../../runtime/progress'
import { articlesPath } from '../../storage/library-files'
import { test } from '../../testing/engine-test'
import { importLinks } from '../../testing/import-links'
import type { Rig } from '../../testing/rig'
import { FEED, HOME, post, rss } from '../../testing/samples'

const FILLER = '<p>The rootstock was cut back in February, and the wound was sealed with wax against the rain.</p>'
const SENTENCE = 'A whip graft wants two cuts of the same length and slope.'
const BODY = `${FILLER.repeat(12)}<p>Remember this. ${SENTENCE} Then bind it tightly with raffia.</p>`
const feedWith = (html: string) => rss([{ ...post(2), html }, post(1)])

async function setUp(rig: Rig, html = BODY) {
  const feedId = await rig.subscribeToBlog(feedWith(html))
  const [{ id }] = await rig.articles()
  const edit = async (edited: string) => {
    rig.web.serve({ [FEED]: feedWith(edited) })
    await rig.reader.refresh({ feedId })
  }
  return { feedId, id, edit }
}

/** The words that each highlight marks in a text; `null` for one that is detached. */
async function marked(rig: Rig, id: number, textId?: string) {
  const text = plainTextOf((await rig.reader.getArticle({ id, textId })).html)
  const highlights = await rig.reader.listHighlights({ articleId: id, textId })
  return highlights.map(({ span }) => span && text.slice(span.start, span.end))
}

test('a highlight follows an edit, detaches when its passage is removed, and reattaches when it returns', async ({
  rig,
}) => {
  const { id, edit } = await setUp(rig)
  const { textId } = await rig.reader.addHighlight({ articleId: id, exact: SENTENCE })
  await edit(FILLER + BODY.replace('wants', 'needs'))
  expect(await marked(rig, id)).toEqual([SENTENCE.replace('wants', 'needs')])
  for (let n = 0; n < 8; n++) await edit(`${FILLER.repeat(14)}<p>Version ${n} says nothing of it.</p>`)
  await rig.restart()
  expect(await marked(rig, id)).toEqual([null])
  expect(await marked(rig, id, textId!)).toEqual([SENTENCE])
  await edit(BODY + FILLER)
  expect(await marked(rig, id)).toEqual([SENTENCE])
})

test('when a passage occurs twice, the selected occurrence is marked', async ({ rig }) => {
  const { id } = await setUp(rig)
  const { textId, html } = await rig.reader.getArticle({ id })
  const start = plainTextOf(html).lastIndexOf('sealed with wax')
  const added = await rig.reader.addHighlight({ articleId: id, exact: 'sealed with wax', textId, start })
  expect(added.span?.start).toBe(start)
})

test('a highlight survives the arrival of the full text, and an imported quote attaches to it', async ({ rig }) => {
  const { id } = await setUp(rig, `<p>Remember this. ${SENTENCE} […]</p>`)
  await rig.reader.addHighlight({ articleId: id, exact: SENTENCE })
  const path = join(rig.directory, '..', 'articles.json')
  await rig.engine.exportKept(path, 'json', unwatched)
  const file = JSON.parse(readFileSync(path, 'utf8'))
  const [own] = file.articles[0].highlights
  const quote = { ...own, prefix: '', suffix: '', exact: 'bind it tightly\n  with raffia', note: 'From elsewhere' }
  file.articles[0].highlights = [quote, quote, { ...quote, exact: ' ' }]
  const importQuotes = async () =>
    (await rig.engine.importFile(Buffer.from(JSON.stringify(file)), unwatched)).highlights
  expect(await importQuotes()).toBe(1)
  expect(await marked(rig, id)).toEqual([SENTENCE, null])

  rig.web.serve({ [post(2).link!]: { body: `<!doctype html><title>Grafting 2</title><article>${BODY}</article>` } })
  await rig.reader.fetchFullText({ id })
  expect(await marked(rig, id)).toEqual([SENTENCE, 'bind it tightly with raffia'])
  expect((await rig.reader.listHighlights()).map(({ textId }) => textId)).not.toContain(null)
  expect(await importQuotes()).toBe(0)
})

test('adding, changing and deleting a highlight can each be undone separately', async ({ rig }) => {
  const { reader } = rig
  const { id: articleId } = await setUp(rig)
  const list = async () => (await reader.listHighlights({ articleId })).map(({ id, exact, note }) => [id, exact, note])
  const { id, undoId } = await reader.addHighlight({ articleId, exact: SENTENCE, note: 'First' })
  const noted = await reader.updateHighlight({ id, note: 'Second' })
  await reader.updateHighlight({ id, passage: { exact: 'raffia' } })
  await reader.undo(noted)
  expect(await list()).toEqual([[id, 'raffia', 'First']])
  await reader.undo(await reader.deleteHighlight({ id }))
  expect([await list(), await marked(rig, articleId)]).toEqual([[[id, 'raffia', 'First']], ['raffia']])
  await reader.undo({ undoId })
  expect(await list()).toEqual([])
  await expect(reader.updateHighlight({ id, note: 'Late' })).rejects.toThrow('deleted')
})

test('an invalid highlight is refused with a reason', async ({ rig }) => {
  const { id: articleId } = await setUp(rig)
  const add = (fields: object) => rig.reader.addHighlight({ articleId, exact: SENTENCE, ...fields })
  await expect(add({ exact: ' \n' })).rejects.toThrow('Select some words')
  await expect(add({ exact: 'a'.repeat(20_001) })).rejects.toThrow('too long')
  await expect(add({ note: 'a'.repeat(20_001) })).rejects.toThrow('too long')
  await expect(add({ articleId: 999 })).rejects.toThrow(t('library.noSuchArticle'))
  expect(await rig.reader.listHighlights()).toEqual([])
})

test('search finds notes, alone and with the words of the text', async ({ rig }) => {
  const { id } = await setUp(rig)
  await rig.reader.addHighlight({ articleId: id, exact: SENTENCE, note: 'Für den Aufsatz über Äpfel' })
  const [highlighted, other] = [['Grafting 2'], ['Grafting 1']]
  const searches = {
    apfel: highlighted,
    aufs: highlighted,
    '"den aufsatz"': highlighted,
    'aufsatz raffia': highlighted,
    'aufsatz title:grafting': highlighted,
    'aufsatz OR nothing': highlighted,
    'is:highlighted': highlighted,
    '-is:highlighted': other,
    '-aufsatz': other,
    'grafting -aufsatz': other,
    'aufsatz nothing': [],
    'aufsatz -raffia': [],
    '"aufsatz den"': [],
    'aufsatz is:starred': [],
  }
  for (const [search, titles] of Object.entries(searches)) expect(await rig.titles({ search }), search).toEqual(titles)
  expect((await rig.articles({ search: 'apfel' }))[0].snippet).toContainEqual({ text: 'Äpfel', match: true })
  expect(await rig.titles({ view: 'highlighted' })).toEqual(highlighted)
})

test('a merge moves the twin’s highlights and their text to the survivor, and Undo moves them back', async ({
  rig,
}) => {
  const { reader } = rig
  const { feedId, id: survivor } = await setUp(rig, FILLER.repeat(14))
  rig.web.serve({ [`${HOME}all.xml`]: feedWith(BODY) })
  const [{ id: twin }] = await rig.articles({ feedId: await rig.subscribe(`${HOME}all.xml`) })
  const { textId } = await reader.addHighlight({ articleId: twin, exact: SENTENCE })
  await reader.updateFeed({ feedId, url: `${HOME}all.xml` })
  expect(await marked(rig, survivor, textId!)).toEqual([SENTENCE])
  expect(await reader.addHighlight({ articleId: twin, exact: 'raffia' })).toMatchObject({ articleId: survivor })
  expect(await rig.titles()).toEqual(['Grafting 2', 'Grafting 1'])

  await reader.undoMove((await reader.listMoves())[0])
  expect([await marked(rig, twin), await marked(rig, survivor, textId!)]).toEqual([[SENTENCE], ['raffia']])
})

test('when the articles store is lost, highlights are restored from its copy and still protect their article', async ({
  rig,
}) => {
  const { feedId, id } = await setUp(rig)
  await rig.reader.addHighlight({ articleId: id, exact: SENTENCE })
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await rig.passDays(1)
  await rig.restart(() => rmSync(articlesPath(rig.directory)))
  rig.clock.jump(30 * DAY)
  await rig.passDays(10)
  expect([await rig.titles(), await marked(rig, id)]).toEqual([['Grafting 2'], [SENTENCE]])
})

test('a highlight that was moved to another text during a merge keeps that text after Undo', async ({ rig }) => {
  const { reader } = rig
  const { feedId, id: survivor } = await setUp(rig)
  rig.web.serve({ [`${HOME}all.xml`]: feedWith(FILLER.repeat(12)) })
  const [{ id: twin }] = await rig.articles({ feedId: await rig.subscribe(`${HOME}all.xml`) })
  const { id } = await reader.addHighlight({ articleId: twin, exact: 'rootstock' })
  await reader.updateFeed({ feedId, url: `${HOME}all.xml` })
  await reader.updateHighlight({ id, passage: { exact: SENTENCE } })
  await reader.undoMove((await reader.listMoves())[0])
  const [{ articleId, textId }] = await reader.listHighlights()
  expect([articleId, await marked(rig, articleId, textId!)]).toEqual([survivor, [SENTENCE]])
})

test('neither retention nor deleting a saved page removes a highlight or its text', async ({ rig }) => {
  const { id } = await setUp(rig)
  const url = 'https://orchard.example/whips/'
  rig.web.serve({ [url]: { body: `<!doctype html><title>Whips</title><article>${BODY}</article>` } })
  const [saved] = (await importLinks(rig, [{ url }])).ids as [number]
  await rig.settle()
  for (const articleId of [id, saved]) await rig.reader.addHighlight({ articleId, exact: SENTENCE })
  await rig.readAll()
  await rig.reader.deleteSavedPages({ ids: [saved] })
  await rig.reader.updateSettings({ keepReadDays: 1 })
  await rig.passDays(12)
  expect(await rig.titles()).not.toContain('Grafting 1')
  expect([await marked(rig, id), await marked(rig, saved)]).toEqual([[SENTENCE], [SENTENCE]])
})
