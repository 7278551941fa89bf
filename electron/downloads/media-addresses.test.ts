import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { open, save } from '../saving/pages.test-data'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, post, redirect, rss } from '../testing/samples'

const EPISODE = `${HOME}get.php?id=1`
const file = (type: string, word: string, bytes = 5000) => ({
  headers: { 'content-type': type },
  body: word.padEnd(bytes, '\0'),
})
const show = (link: string, episode: string) =>
  rss([{ ...post(1), guid: '1', link, html: '', extra: `<enclosure url="${episode}" type="audio/mpeg"/>` }])

/** The first word of each of the article's files, or null for one that is not saved. */
async function savedWords(rig: Rig, id: number) {
  const { enclosures } = await open(rig, id)
  return Promise.all(
    enclosures.map(async ({ source, saved }) => {
      const stored = saved === 'yes' && (await rig.engine.mediaFile(source.split('/').at(-1)))
      return stored ? /\w+/.exec(readFileSync(stored.path, 'latin1'))[0] : null
    }),
  )
}

test.for([
  ['a large video', `${HOME}talk.mp4`, file('video/mp4', 'linked', 11 * 2 ** 20)],
  ['a small recording', `${HOME}talk.ogg`, file('audio/ogg', 'linked')],
  ['another file of the same script', `${HOME}get.php?id=2`, file('application/octet-stream', 'linked')],
  ['a redirect to a file', `${HOME}latest`, redirect(302, `${HOME}data.bin`)],
] as const)('a post’s episode is not confused with %s that it links to', async ([, link, reply], { rig }) => {
  await rig.subscribeToBlog(show(link, EPISODE))
  rig.web.serve({
    [link]: reply,
    [EPISODE]: file('audio/mpeg', 'episode'),
    [`${HOME}data.bin`]: file('application/octet-stream', 'linked'),
  })
  const articleId = await save(rig, link)
  await rig.reader.fetchFullText({ id: articleId })
  expect(await savedWords(rig, articleId)).toEqual([null, 'linked'])
  await rig.reader.saveEnclosure({ articleId, url: EPISODE })
  rig.web.serve({ [FEED]: show(link, 'https://host.example/renamed.mp3') })
  await rig.reader.refresh({})
  expect(await savedWords(rig, articleId)).toEqual(['episode', 'linked'])
})

test('an episode that is also its post’s link stays saved when it gains a tracking prefix', async ({ rig }) => {
  const url = `${HOME}1.mp3`
  await rig.subscribeToBlog(show(url, url))
  rig.web.serve({ [url]: file('audio/mpeg', 'episode') })
  const [{ id }] = await rig.articles()
  await rig.reader.saveEnclosure({ articleId: id, url })
  rig.web.serve({ [FEED]: show(url, 'https://count.example/orchard.example/1.mp3') })
  await rig.reader.refresh({})
  expect(await savedWords(rig, id)).toEqual(['episode'])
})
