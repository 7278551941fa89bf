import { posts, rss } from '../electron/testing/samples'
import { serveOnLoopback } from '../electron/testing/sync/loopback'
import { overHttp, Phone } from '../electron/testing/sync/phone'
import { StandIn } from '../electron/testing/sync/stand-in'
import { expect, test } from './support/window-test'

/** The feed of tides.example is "tides log", with the posts "tides 1" to "tides 3". */
function feedAt(url: string) {
  const [home, topic] = [new URL('/', url).href, new URL(url).hostname.replace('.example', '')]
  return rss(posts(1, 3, { home, topic }), { title: `${topic} log`, home })
}

const fetchFeed = async (url: string) => ({ url, bytes: Buffer.from(feedAt(url).body ?? '') })

test('the first-run screen leads to signing in, changes sync both ways, and an outage is reported', async ({
  app,
  ui,
}) => {
  const { page } = app
  const server = new StandIn('freshrss', fetchFeed)
  const { origin, close } = await serveOnLoopback((request) => server.answer(request))
  const phone = new Phone(overHttp, {
    url: origin + server.apiPath,
    username: server.username,
    password: server.password,
  })
  for (const name of ['tides', 'winds']) await phone.subscribe(`http://${name}.example/feed.xml`, 'Sea')

  await page.getByRole('button', { name: 'Sign in to your server' }).click()
  const dialog = ui.dialog()
  await dialog.getByLabel('Server address').fill('http://reader.example')
  await expect(dialog.getByRole('alert')).toContainText('not encrypted')
  await dialog.getByLabel('Server address').fill(`${origin}/i/`)
  await dialog.getByLabel('User name').fill(server.username)
  await dialog.getByLabel('Password').fill('wrong')
  await ui.press('Enter')
  await expect(dialog.getByRole('alert')).toContainText('API password')
  await dialog.getByLabel('Password').fill(server.password)
  await ui.press('Enter')
  await expect(dialog.getByRole('button', { name: 'Sign out' })).toBeVisible()
  await ui.press('Escape')
  await expect(page.getByRole('button', { name: /^Synced/ })).toBeVisible()

  await page.getByRole('treeitem', { name: /tides log/ }).click()
  await page.getByRole('option', { name: /tides 3/ }).click()
  await expect.poll(async () => (await phone.items()).filter(({ read }) => read)).toMatchObject([{ title: 'tides 3' }])

  await phone.unsubscribe('http://winds.example/feed.xml')
  await app.reader.sync()
  await expect(page.getByRole('treeitem', { name: /winds log/ })).toBeHidden()
  await page.getByRole('alert').getByRole('button', { name: 'Undo' }).click()
  await expect.poll(() => phone.feeds()).toHaveLength(2)
  // Until the round has seen the subscription there, it still counts as a waiting change.
  await app.reader.sync()

  close()
  await app.reader.sync()
  await page.getByRole('button', { name: 'Sync has trouble' }).click()
  await expect(dialog.getByRole('alert')).toContainText('cannot be reached')
  await app.reader.setStarred({
    ids: (await app.reader.listArticles({ limit: 1 })).articles.map(({ id }) => id),
    starred: true,
  })
  await dialog.getByRole('button', { name: 'Sign out' }).click()
  await expect(dialog.getByLabel('Server address')).toBeVisible()
  await expect(page.getByText('1 change has not reached the server').first()).toBeVisible()
  expect(await app.reader.listFeeds()).toHaveLength(2)
})

test('the feeds to be synced are confirmed first, and one is removed from the server only on request', async ({
  app,
  web,
  ui,
}) => {
  const { page } = app
  const urls = [
    'http://tides.example/feed.xml',
    'http://winds.example/feed.xml',
    'http://paid.example/feed.xml?token=4f9c',
  ]
  for (const url of urls) {
    web.serve({ [url]: feedAt(url) })
    await app.reader.subscribe({ url })
  }
  const server = new StandIn('miniflux 2.3 API', fetchFeed)
  const { origin, close } = await serveOnLoopback((request) => server.answer(request))
  const onServer = () => server.feeds.map(({ title }) => title)

  await app.desktop.chooseMenuItem('settings')
  await page.getByRole('tab', { name: 'Sync' }).click()
  const dialog = ui.dialog()
  await dialog.getByLabel('Service').selectOption({ label: 'Miniflux' })
  await dialog.getByLabel('Server address').fill(origin)
  await dialog.getByLabel('API key').fill(server.password)
  await ui.press('Enter')
  await expect(dialog.getByRole('switch', { name: 'paid log' })).not.toBeChecked()
  await dialog.getByRole('switch', { name: 'winds log' }).uncheck()
  expect(onServer()).toEqual([])
  await dialog.getByRole('button', { name: 'Start syncing' }).click()
  await expect.poll(onServer).toEqual(['tides log'])

  await dialog.getByText('Which feeds are synced').click()
  await dialog.getByRole('switch', { name: 'tides log' }).uncheck()
  await ui.press('Escape')
  await app.reader.sync()
  expect(onServer()).toEqual(['tides log'])
  await page.getByRole('alert').getByRole('button', { name: 'Remove from server' }).click()
  await expect.poll(onServer).toEqual([])
  expect(await app.reader.listFeeds()).toHaveLength(3)
  close()
})
