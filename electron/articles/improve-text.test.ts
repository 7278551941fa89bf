import { DatabaseSync } from 'node:sqlite'
import { expect, vi } from 'vitest'
import { plainTextOf } from '../../shared/plain-text'
import { prepareText } from '../markup/prepare-text'
import { compressMarkup } from '../markup/source-markup'
import { textStorePath } from '../storage/library-files'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { HOME, post, rss, SVG } from '../testing/samples'
import { unpack } from '../text/packed-text'

const PICTURE = `${HOME}scion.svg`
const POST = { ...post(1), html: `${post(1).html}<p>Seal with beeswax.</p><img src="${PICTURE}">` }

/** Stores a post as if an earlier rewriter had dropped its last paragraph and its picture. */
async function storeWithOldRewriter(rig: Rig) {
  rig.web.serve({ [PICTURE]: SVG })
  const faulty = vi.spyOn(rig.workers.reading, 'preparePosts').mockImplementation(async (items, source) =>
    items.map(({ html, baseUrl }) => {
      const raw = { html: unpack(html), baseUrl, postUrl: null, source }
      const text = prepareText({ ...raw, html: post(1).html })
      return { ...text, markup: compressMarkup(raw, text.html), hasPictures: false }
    }),
  )
  await rig.subscribeToBlog(rss([POST]))
  faulty.mockRestore()
  const [{ id }] = await rig.articles()
  const old = await rig.reader.getArticle({ id })
  await rig.restart(() => {
    using db = new DatabaseSync(textStorePath(rig.directory))
    db.exec('UPDATE feed_texts SET rewriter = 0')
  })
  return old
}

test('a better rewriter improves a post when it is opened, only once, and that does not count as an edit', async ({
  rig,
}) => {
  const { id, textId } = await storeWithOldRewriter(rig)
  expect(await rig.titles({ search: 'beeswax' })).toEqual([])
  const rewritings = vi.spyOn(rig.workers.reading, 'prepareAgain')
  const article = await rig.reader.getArticle({ id })
  expect(article).toMatchObject({ html: expect.stringContaining('beeswax'), earlierTexts: 0 })
  expect(article.textId).not.toBe(textId)
  await rig.settle()
  expect([await rig.titles({ search: 'beeswax' }), rig.web.hits(PICTURE).length]).toEqual([[POST.title], 1])
  await rig.reader.getArticle({ id })
  expect(rewritings).toHaveBeenCalledOnce()
})

test('a pinned text can still be opened after the post is rewritten', async ({ rig }) => {
  const { id, textId, html } = await storeWithOldRewriter(rig)
  await rig.workers.textStoreWrites.pinText(id, textId)
  expect((await rig.reader.getArticle({ id })).html).not.toBe(html)
  expect(await rig.reader.getArticle({ id, textId })).toMatchObject({ textId, html })
})

test('the old text opens when the disk refuses the new one', async ({ rig }) => {
  const { id, html } = await storeWithOldRewriter(rig)
  vi.spyOn(rig.workers.textStoreWrites, 'improveText').mockRejectedValue(Object.assign(new Error(), { errcode: 13 }))
  expect((await rig.reader.getArticle({ id })).html).toBe(html)
  await rig.settle()
  expect(rig.faults.splice(0)).toHaveLength(1)
})

test('an attached picture shows, and Homing’s labels show outside the plain text', async ({ rig }) => {
  const html = '<p>Tugs</p><iframe src="https://www.vimeo.com/1"></iframe><pre hidden>make</pre>'
  await rig.subscribeToBlog(rss([{ ...post(1), html, extra: `<enclosure url="${PICTURE}" type="image/png"/>` }]))
  const article = await rig.reader.getArticle({ id: (await rig.articles())[0].id })
  expect(article.html).toMatch(/scion\.svg.*Tugs.*>Open on vimeo\.com<.*>Show more</s)
  expect(plainTextOf(article.html)).toBe('Tugs make')
})

test.for([
  ['only gains its subtitle does not count as edited', '', 0],
  ['gains its subtitle and a paragraph counts as edited', '<p>Update: it took.</p>', 1],
] as const)('a post of an earlier format that %s', async ([, added, earlierTexts], { rig }) => {
  const item = (html: string) => ({
    ...post(1),
    html: 'A subtitle',
    extra: `<content:encoded xmlns:content="http://purl.org/rss/1.0/modules/content/"><![CDATA[${html}]]></content:encoded>`,
  })
  await rig.subscribeToBlog(rss([item(post(1).html)]))
  await rig.restart(() => {
    using db = new DatabaseSync(textStorePath(rig.directory))
    db.exec('UPDATE feed_texts SET rewriter = NULL, markup = NULL')
  })
  await rig.publish(rss([item(post(1).html + added)], { head: '<generator>Substack</generator>' }))
  const [{ id }] = await rig.articles()
  expect(await rig.reader.getArticle({ id })).toMatchObject({ html: expect.stringContaining('subtitle'), earlierTexts })
})
