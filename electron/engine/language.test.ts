import { afterEach, expect } from 'vitest'
import { languageOf } from '../../shared/languages'
import english from '../../shared/messages/en.json' with { type: 'json' }
import { ENGLISH, setLanguage } from '../../shared/translate'
import { goneAndRelisted, NEW, refreshed } from '../rediscovery/scenes.test-data'
import { test } from '../testing/engine-test'
import { FEED, HOME, post, posts, rss, status } from '../testing/samples'

afterEach(() => setLanguage(ENGLISH))

/** Switches to a language in which each message is its own id. */
const useIdsAsMessages = () =>
  setLanguage(languageOf('de', ''), Object.fromEntries(Object.keys(english).map((id) => [id, id])))

test('a failure and its attempts are shown in the current language, not the one they were stored in', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: status(404), [HOME]: status(403) })
  await rig.restart()
  useIdsAsMessages()
  expect(await rig.feed(feedId)).toMatchObject({
    error: 'network.notFound',
    scheduleReason: expect.stringMatching(/^polling\.every\./),
    tried: expect.arrayContaining([{ url: HOME, outcome: 'network.forbidden' }]),
  })
})

test('a move is explained in the current language', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: rss(posts(2, 6)) })
  await rig.restart()
  useIdsAsMessages()
  expect(await rig.reader.listMoves()).toMatchObject([
    { reason: 'move.causes.gone move.sources.homepage move.matches.some' },
  ])
})

test('Homing’s labels in a stored article are translated, and the author’s similar words are not', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const html = '<p>Open on Sunday</p><iframe src="https://vimeo.com/1"></iframe><pre hidden>make</pre>'
  await refreshed(rig, feedId, { [FEED]: rss([{ ...post(6), html }]) })
  useIdsAsMessages()
  const [{ id }] = await rig.articles()
  expect((await rig.reader.getArticle({ id })).html).toMatch(/Open on Sunday.*>prose\.embedOn<.*>prose\.hiddenPart</s)
})

test('a worker’s refusal is worded in the main thread’s language', async ({ rig }) => {
  useIdsAsMessages()
  await expect(rig.reader.importOpml({ bytes: new TextEncoder().encode('<rss/>') })).rejects.toThrow('reading.notOpml')
})

test('bidi isolation marks stay out of an article’s text, from which exports are made', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: rss([{ ...post(6), html: '<iframe src="https://vimeo.com/1"></iframe>' }]) })
  setLanguage(languageOf('ar', ''), { 'prose.embedOn': 'فتح على {site}' })
  const [{ id }] = await rig.articles()
  expect((await rig.reader.getArticle({ id })).html).toMatch(/>فتح على vimeo[\w.]*</i)
})

test('a translation stays text in an export', async ({ rig }) => {
  setLanguage(languageOf('de', ''), { 'reading.exportTitle': 'Blogs & <Feeds>' })
  expect(await rig.reader.exportOpml()).toContain('<title>Blogs &amp; &lt;Feeds&gt;</title>')
})
