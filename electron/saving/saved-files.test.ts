import { readFileSync } from 'node:fs'
import { describe, expect } from 'vitest'
import { unwatched } from '../runtime/progress'
import { test } from '../testing/engine-test'
import { importLinks } from '../testing/import-links'
import { HOME, post, rss } from '../testing/samples'
import { open, PNG, save } from './pages.test-data'

test('a PDF is saved as a file, whatever its Content-Type', async ({ rig }) => {
  const [url, body] = ['https://cider.example/papers/tannin%20levels.pdf', '%PDF-1.7\n\0 tannin']
  rig.web.serve({ [url]: { headers: { 'content-type': 'text/html' }, body } })
  const article = await open(rig, await save(rig, url))
  expect(article).toMatchObject({ title: 'tannin levels.pdf', missingText: null, enclosures: [{ saved: 'yes' }] })
  const file = await rig.engine.mediaFile(article.enclosures[0].source.split('/').at(-1))
  expect([readFileSync(file.path, 'utf8'), file.type]).toEqual([body, 'application/pdf'])
})

describe('a saved file', () => {
  const url = 'https://cider.example/papers/2401.0042'
  const pdf = (body: string) => ({ [url]: { headers: { 'content-type': 'application/pdf' }, body } })

  test('may be larger than the size limit for pages', async ({ rig }) => {
    const body = '%PDF-1.7'.padEnd(11 * 2 ** 20)
    rig.web.serve(pdf(body))
    expect(await open(rig, await save(rig, url))).toMatchObject({
      missingText: null,
      enclosures: [{ saved: 'yes' }],
    })
  })

  test('is back after Undo with no request, and is fetched afresh if it is deleted and saved again', async ({
    rig,
  }) => {
    const whole = { missingText: null, enclosures: [{ saved: 'yes' }] }
    rig.web.serve(pdf('%PDF-1.7'))
    const id = await save(rig, url)
    await rig.reader.undo(await rig.reader.deleteSavedPages({ ids: [id] }))
    await rig.settle()
    expect([await open(rig, id), rig.web.hits(url).length]).toMatchObject([whole, 1])
    await rig.reader.deleteSavedPages({ ids: [id] })
    expect(await open(rig, await save(rig, url))).toMatchObject(whole)
  })

  test('is attached without replacing the text of a post that links to it, or of an import', async ({ rig }) => {
    const other = `${url}v2`
    await rig.subscribeToBlog(
      rss([{ ...post(1), link: url, html: '<a href="https://orchard.example/1">Comments</a>' }]),
    )
    rig.web.serve({ ...pdf('%PDF-1.7'), [other]: pdf('%PDF-1.7')[url] })
    const { ids } = await importLinks(rig, [{ url: other, summary: 'On tannin.' }])
    const whole = { missingText: null, enclosures: [{ saved: 'yes' }] }
    expect(await open(rig, await save(rig, url))).toMatchObject({ ...whole, title: post(1).title })
    expect(await open(rig, ids[0])).toMatchObject({ ...whole, html: '<p>On tannin.</p>' })
  })

  test('is attached to a post or an import even when it is large and is fetched in the background', async ({ rig }) => {
    const extra = `<enclosure url="${HOME}1.mp3" type="audio/mpeg" length="9"/>`
    const [other, body] = [`${url}v2`, '%PDF-1.7'.padEnd(11 * 2 ** 20)]
    await rig.subscribeToBlog(
      rss([{ ...post(1), link: url, html: '<a href="https://orchard.example/1">Comments</a>', extra }]),
    )
    rig.web.serve({ ...pdf(body), [other]: pdf(body)[url] })
    const table = `url,description\n${url},\n${other},On tannin.`
    await rig.engine.importFile(Buffer.from(table), unwatched)
    await rig.settle()
    rig.web.online = false
    const saved = await Promise.all((await rig.articles()).map(({ id }) => open(rig, id)))
    const file = { saved: 'yes', type: 'application/pdf', bytes: body.length }
    expect(saved).toMatchObject([
      { missingText: null, enclosures: [file] },
      { missingText: null, enclosures: [{ saved: 'no', type: 'audio/mpeg' }, file] },
    ])
  })

  test('stays deleted if its download finishes after the deletion', async ({ rig }) => {
    rig.web.serve({
      [url]: async () => {
        await rig.reader.deleteSavedPages({ ids: (await rig.articles()).map(({ id }) => id) })
        return pdf('%PDF-1.7')[url]
      },
    })
    await save(rig, url)
    expect(await rig.titles()).toEqual([])
  })

  test('is shown in the window if it is a picture or plain text', async ({ rig }) => {
    const [picture, text] = ['https://cider.example/press.png', 'https://cider.example/notes.txt']
    rig.web.serve({
      [picture]: { headers: { 'content-type': 'image/png' }, body: PNG },
      [text]: { headers: { 'content-type': 'text/plain' }, body: 'Press <b>slowly</b>,\n  then wait.' },
    })
    const shown = [await open(rig, await save(rig, picture)), await open(rig, await save(rig, text))]
    expect(shown).toMatchObject([
      { html: expect.stringContaining('<img'), missingText: null },
      { html: expect.stringContaining('Press &lt;b&gt;slowly&lt;/b&gt;,\n  then wait.'), missingText: null },
    ])
    rig.web.online = false
    expect(await rig.engine.picture(picture)).not.toBeNull()
  })
})
