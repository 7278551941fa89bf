import { htmlPage, type Post, postEntry, rss, samplePosts } from './support/samples'
import { status, type Web } from './support/web'
import { expect, test } from './support/window-test'

const HOME = 'http://harbour.example/'
const FEED = `${HOME}feed.xml`

/** A blog that lists all that it has published on its homepage, and has the latest three in its feed. */
function serveSite(web: Web, fields: { published: number; hasFeed?: boolean; hasList?: boolean }) {
  const site = { hasFeed: true, hasList: true, ...fields }
  const all = samplePosts(HOME, 24)
  const posts = (): Post[] => all.slice(-site.published)
  const head = (): string => (site.hasFeed ? `<link rel="alternate" type="application/rss+xml" href="${FEED}">` : '')
  web.serve({
    [HOME]: () =>
      htmlPage(
        'Harbour Log',
        site.hasList
          ? posts()
              .map((post) => postEntry(post))
              .join('')
          : '',
        head(),
      ),
    [FEED]: () => (site.hasFeed ? rss({ title: 'Harbour Log', home: HOME, posts: posts().slice(0, 3) }) : status(410)),
    ...Object.fromEntries(all.map((post) => [post.url, htmlPage(post.title, postEntry(post, post.html))])),
  })
  return site
}

test('fetching older posts survives Stop and a crash, and the blog can then be read from its first post', async ({
  app,
  web,
  ui,
}) => {
  serveSite(web, { published: 20 })
  // One page gets no answer until the crash, so that the work cannot end early.
  const release = web.hold(`${HOME}note-9`)
  await app.reader.subscribe({ url: HOME })
  await ui.place('Harbour Log').click()
  const bar = () => app.page.getByRole('group', { name: 'Older posts' })
  await bar().getByRole('button', { name: 'Fetch older posts' }).click()
  await expect(bar()).toContainText(/Fetched [1-9]\d* older posts?, \d+ to go/)
  await bar().getByRole('button', { name: 'Stop' }).click()
  await expect(bar()).toContainText('Stopped after')
  await bar().getByRole('button', { name: 'Resume' }).click()
  await expect(bar().getByRole('progressbar')).toBeVisible()
  await app.restart({ crash: true, meanwhile: release })
  await ui.place('Harbour Log').click()
  await expect(bar()).toContainText(/Fetched 1[67] older posts\./, { timeout: 30_000 })
  expect(await app.reader.getCounts()).toMatchObject({ unread: 3 })

  await bar().getByRole('button', { name: 'Read from the first post' }).click()
  await expect(ui.rows().first()).toHaveAccessibleName(/^Unread, Note 1,/)
  // If the button kept the focus, Space would press it again instead of opening the next post.
  await expect(ui.list()).toBeFocused()
  expect(await app.reader.getCounts()).toMatchObject({ unread: 1 })
  expect(await app.reader.getSettings()).toMatchObject({ order: 'newest' })
  for (const title of ['Note 1', 'Note 2']) {
    await ui.button('Continue').click()
    await expect(ui.row(title)).toHaveAttribute('aria-selected', 'true')
    await expect.poll(async () => (await app.reader.getCounts()).unread).toBe(0)
  }
  await ui.button('Stop').click()
  await expect.poll(async () => (await app.reader.getCounts()).unread).toBe(3)
})

test('a gap closes by itself, and one that cannot is reported above the list and in the details', async ({
  app,
  web,
  ui,
}) => {
  const site = serveSite(web, { published: 3 })
  await app.reader.subscribe({ url: HOME })
  await ui.place('Harbour Log').click()
  site.published = 8
  await app.reader.refresh({})
  await expect(ui.rows()).toHaveCount(8)

  Object.assign(site, { published: 14, hasList: false })
  await app.reader.refresh({})
  const notice = app.page.getByRole('region', { name: 'Posts may be missing' })
  await expect(notice).toContainText('found no list of them')
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Feed details…')
  await expect(ui.dialog()).toContainText(/Posts from between .* may be missing/)
  await app.page.keyboard.press('Escape')

  site.hasList = true
  await notice.getByRole('button', { name: 'Look again' }).click()
  await expect.poll(async () => (await app.reader.getCounts()).unread).toBe(14)
  await expect(notice).toBeHidden()
})

test('a site with no feed shows its posts, and can be followed', async ({ app, web, ui }) => {
  serveSite(web, { published: 4, hasFeed: false })
  await app.page.getByLabel('Blog or feed address').fill(HOME)
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('group', { name: 'Harbour Log' })).toContainText('Note 4')
  await app.page.getByRole('button', { name: 'Follow this page' }).click()
  await expect(ui.rows()).toHaveCount(4)
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Feed details…')
  await expect(ui.dialog()).toContainText('Homing reads its posts from its page')
})

test('a notice says that posts are read from the site’s page, since its feed is gone', async ({ app, web, ui }) => {
  const site = serveSite(web, { published: 3 })
  await app.reader.subscribe({ url: HOME })
  await ui.place('Harbour Log').click()
  Object.assign(site, { published: 5, hasFeed: false })
  await app.reader.refresh({})
  await expect(ui.rows()).toHaveCount(5)
  const notice = app.page.getByRole('region', { name: 'Reading the site’s page' })
  await notice.getByRole('button', { name: 'Dismiss' }).click()
  await expect(notice).toBeHidden()
})
