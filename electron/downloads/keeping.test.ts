import { readdirSync, rmSync } from 'node:fs'
import { describe, expect, vi } from 'vitest'
import { DAY } from '../../shared/time'
import { mediaFolder } from '../storage/library-files'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { png, post, rss, status } from '../testing/samples'

const articleOf = async (rig: Rig) => rig.reader.getArticle((await rig.articles())[0])

describe('a corrected post', () => {
  const excerpt = (day: string) => ({ ...post(1), html: `<p>The grafting class is on ${day}, in the old barn…</p>` })
  const page = (day: string) => ({
    headers: { 'content-type': 'text/html' },
    body: `<html><body><article><h1>Grafting 1</h1><p>The grafting class is on ${day}, in the old barn.</p>${post(1).html}</article></body></html>`,
  })
  async function savedThenCorrected(rig: Rig) {
    rig.web.serve({ [post(1).link]: page('Monday') })
    await rig.subscribeToBlog(rss([excerpt('Monday')]))
    expect(await articleOf(rig)).toMatchObject({ version: 'full', html: expect.stringContaining('Monday') })
    rig.web.serve({ [post(1).link]: page('Friday') })
  }
  const corrected = { version: 'full', html: expect.stringContaining('Friday') }

  test('gets its full text again, and keeps the earlier one', async ({ rig }) => {
    await savedThenCorrected(rig)
    await rig.publish(rss([excerpt('Friday')]))
    expect(await articleOf(rig)).toMatchObject({ ...corrected, earlierTexts: 2 })
  })

  test('gets its full text though the first try stopped after the text store was written', async ({ rig }) => {
    await savedThenCorrected(rig)
    vi.spyOn(rig.workers.articlesWriter, 'write').mockRejectedValue(new Error('stopped'))
    await expect(rig.publish(rss([excerpt('Friday')]))).rejects.toThrow('stopped')
    await rig.restart()
    await rig.publish(rss([excerpt('Friday')]))
    expect(await articleOf(rig)).toMatchObject(corrected)
  })

  test('gets its full text while a rule hides it', async ({ rig }) => {
    await savedThenCorrected(rig)
    const rule = { field: 'title', contains: 'grafting', scope: { kind: 'all' }, action: 'hide' } as const
    const { id } = await rig.reader.saveRule({ rule, applyNow: true })
    await rig.publish(rss([excerpt('Friday')]))
    await rig.reader.deleteRule({ id })
    expect(await articleOf(rig)).toMatchObject(corrected)
  })
})

describe('pictures', () => {
  const showing = (url: string, n = 1) => ({ ...post(n), html: `${post(n).html}<img src="${url}">` })

  test.for([
    'https://cdn.example/a/bud.png?sig=2',
    'https://cdn.example/a/bud.png?X-Amz-Signature=9&X-Amz-Expires=60',
    'https://cdn.example/a/bud.png?stamp=77',
    'https://images.example/2026/bud.png',
  ])('stay when their address becomes %s, which does not answer', async (url, { rig }) => {
    rig.web.serve({ 'cdn.example': png(108) })
    await rig.subscribeToBlog(rss([showing('https://cdn.example/a/bud.png?sig=1')]))
    await rig.reader.setStarred({ ids: [(await articleOf(rig)).id], starred: true })
    await rig.settle()
    rig.web.serve({ 'cdn.example': status(403) })
    await rig.publish(rss([showing(url)]))
    await rig.passDays(1)
    expect((await rig.engine.picture(url))?.bytes).toHaveLength(108)
  })
})

describe('a saved episode', () => {
  const FIRST = 'https://pod.example/shows/12.mp3'
  const episode = (...urls: string[]) => ({
    ...post(1),
    extra: urls.map((url) => `<enclosure url="${url}" type="audio/mpeg" length="5"/>`).join(''),
  })
  const filesOf = (rig: Rig) => readdirSync(mediaFolder(rig.directory))

  async function saved(rig: Rig, ...urls: string[]) {
    rig.web.serve({ 'pod.example': ({ url }) => ({ body: url }) })
    await rig.subscribeToBlog(rss([episode(...urls)]))
    const { id: articleId } = await articleOf(rig)
    for (const url of urls) await rig.reader.saveEnclosure({ articleId, url })
    await rig.reader.setPlaybackPosition({ articleId, url: urls[0], seconds: 90 })
    return articleId
  }

  test.for([
    'https://tracker.example/redirect.mp3/pod.example/shows/12.mp3',
    'https://pod.example/shows/12.mp3?token=abc',
    'https://newhost.example/audio/5f3a9c.mp3',
  ])('and its position stay when its address becomes %s', async (url, { rig }) => {
    const articleId = await saved(rig, FIRST)
    await rig.publish(rss([episode(url)]))
    await rig.passDays(1)
    expect((await articleOf(rig)).enclosures).toMatchObject([{ url, saved: 'yes', position: 90 }])
    await rig.reader.removeEnclosure({ articleId, url })
    expect(filesOf(rig)).toEqual([])
  })

  test('stays when two positions are stored at once after its address changed', async ({ rig }) => {
    const articleId = await saved(rig, FIRST)
    const url = `${FIRST}?token=abc`
    await rig.publish(rss([episode(url)]))
    await Promise.all([91, 92].map((seconds) => rig.reader.setPlaybackPosition({ articleId, url, seconds })))
    expect((await articleOf(rig)).enclosures).toMatchObject([{ saved: 'yes', position: 92 }])
  })

  test('shares no file with one whose address differs only in its query', async ({ rig }) => {
    const urls = ['https://pod.example/get?id=1', 'https://pod.example/get?id=2']
    const articleId = await saved(rig, ...urls)
    await rig.reader.removeEnclosure({ articleId, url: urls[0] })
    expect((await articleOf(rig)).enclosures).toMatchObject([{ saved: 'no' }, { saved: 'yes', position: 0 }])
    expect(filesOf(rig)).toHaveLength(1)
  })

  test('protects its read article from retention', async ({ rig }) => {
    await rig.reader.setRead({ ids: [await saved(rig, FIRST)], read: true })
    await rig.reader.updateSettings({ keepReadDays: 7 })
    await rig.sleep(8 * DAY)
    await rig.passDays(10)
    expect([(await articleOf(rig)).enclosures, filesOf(rig).length]).toMatchObject([[{ saved: 'yes' }], 1])
  })

  test('whose file has gone plays from the web, and can be saved again', async ({ rig }) => {
    const articleId = await saved(rig, FIRST)
    rmSync(mediaFolder(rig.directory), { recursive: true })
    expect((await articleOf(rig)).enclosures).toMatchObject([{ saved: 'no', source: FIRST, position: 90 }])
    await rig.reader.saveEnclosure({ articleId, url: FIRST })
    expect([(await articleOf(rig)).enclosures, filesOf(rig).length]).toMatchObject([[{ saved: 'yes' }], 1])
  })
})
