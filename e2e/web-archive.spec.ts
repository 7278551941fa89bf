import { ARCHIVE_HOST, WebArchiveStandIn } from '../electron/testing/web-archive'
import { HOUR } from '../shared/time'
import { htmlPage, rss, samplePosts } from './support/samples'
import { status } from './support/web'
import { expect, test } from './support/window-test'

const HOME = 'http://harbour.example/'
const FEED = `${HOME}feed.xml`

test('a dead blog is revived once the reader agrees, resumes after a crash, and its posts name their source', async ({
  app,
  web,
  ui,
}) => {
  const all = samplePosts(HOME, 12)
  const archive = new WebArchiveStandIn()
  for (const { title, url, publishedAt, html } of all) {
    const time = `<time datetime="${new Date(publishedAt).toISOString()}"></time>`
    archive.capture(url, publishedAt + HOUR / 2, htmlPage(title, `<article><h1>${title}</h1>${time}${html}</article>`))
  }
  // One capture gets no answer until the crash, so that the work cannot end early.
  let withheld: string | null = '/note-6'
  web.serve({
    [FEED]: rss({ title: 'Harbour Log', home: HOME, posts: all.slice(0, 3) }),
    [ARCHIVE_HOST]: ({ url = '' }) =>
      withheld && url.endsWith(withheld) ? undefined : archive.answer({ url: `http://${ARCHIVE_HOST}${url}` }),
  })
  await app.reader.updateSettings({ webArchiveUrl: `http://${ARCHIVE_HOST}/` })
  await app.reader.subscribe({ url: FEED })
  web.serve({ [FEED]: status(410) })
  await app.reader.refresh({})

  await ui.place('Harbour Log').click()
  await ui.button('Look in the Wayback Machine').click()
  await expect(ui.dialog()).toContainText('archive.example will learn your IP address')
  expect(archive.asked).toEqual([])
  await ui.dialog().getByRole('button', { name: 'Look in the Wayback Machine' }).click()
  const bar = () => app.page.getByRole('group', { name: 'Older posts' })
  await expect(bar()).toContainText('Fetched 5 older posts, 4 to go', { timeout: 40_000 })
  await app.restart({ crash: true, meanwhile: () => void (withheld = null) })
  await ui.place('Harbour Log').click()
  await expect(bar()).toContainText('Fetched 9 older posts.', { timeout: 30_000 })
  await ui.row('Note 7').click()
  await expect(ui.article()).toContainText('This is the text of Note 7.')
  await expect(ui.article()).toContainText('From the Wayback Machine, captured')
})

test('a host that does not resolve, and so may be an intranet’s, is looked up only after confirmation', async ({
  app,
  web,
  ui,
}) => {
  const archive = new WebArchiveStandIn()
  web.serve({ [ARCHIVE_HOST]: ({ url = '' }) => archive.answer({ url: `http://${ARCHIVE_HOST}${url}` }) })
  await app.reader.updateSettings({ webArchiveUrl: `http://${ARCHIVE_HOST}/`, hasUsedWebArchive: true })
  // Only names that end in `.example` resolve in these tests, so this one cannot be reached.
  await app.reader.savePage({ url: 'http://wiki.example.org/tides' })

  await ui.place('Later').click()
  await ui.list().getByRole('option').click()
  await ui.article().getByRole('button', { name: 'Look in the Wayback Machine' }).click()
  await expect(ui.dialog()).toContainText('may belong to a private network')
  expect(archive.asked).toEqual([])
  await ui.dialog().getByRole('button', { name: 'Look in the Wayback Machine' }).click()
  await expect.poll(() => archive.asked.length).toBeGreaterThan(0)
  await ui.press('a')
  await app.page.keyboard.type('http://wiki.example.net/\n')
  await expect(ui.dialog()).toContainText('may belong to a private network')
})
