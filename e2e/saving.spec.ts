import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { BOOKMARKLET } from '../shared/saving'
import { expect, test } from './support/app'
import { serveBlog } from './support/blog'
import { articlePage, bookmarkletLink } from './support/pages'
import { launchAgain, NO_DISPLAY } from './support/profile'

const PAGE = 'http://cider.example/2019/pressing-apples-by-hand/'
const OTHER = 'http://perry.example/pears-for-the-press'

test('a pasted address is saved and opened; its links are saved from their menu; deleting has Undo', async ({
  app,
  web,
}) => {
  const { page } = app
  web.serve({
    [PAGE]: articlePage('Pressing apples', `<a href="${OTHER}">on pears</a>`),
    [OTHER]: articlePage('Pears'),
  })
  await page.getByRole('textbox').fill(PAGE)
  await expect(page.getByRole('button', { name: 'Follow its blog' })).toBeVisible()
  await page.keyboard.press('Enter')
  const article = page.getByRole('article')
  await expect(article).toContainText('the press ran')
  expect(await app.reader.listFeeds()).toEqual([])

  await article.getByRole('link', { name: 'on pears' }).click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Save link to Later' }).click()
  const rows = page.getByRole('option')
  await expect(rows).toHaveText([/Pears/, /Pressing apples/])

  await page.keyboard.press('l')
  await expect.poll(() => app.reader.getCounts()).toMatchObject({ later: 1, saved: 2 })
  await page.keyboard.press('l')
  await page.keyboard.press('Shift+D')
  await expect(rows).toHaveText([/Pears/])
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(rows).toHaveCount(2)

  await app.reader.copyText({ text: OTHER })
  await page.keyboard.press('ControlOrMeta+v')
  await expect(page.getByRole('dialog', { name: /Save the page, or follow/ }).getByRole('textbox')).toHaveValue(OTHER)
})

test('a saved page offers its blog, and a dropped PDF opens in the viewer', async ({ app, web }) => {
  const { page } = app
  const blog = serveBlog(web)
  const [link, paper] = [blog.posts[0]!.url, 'http://cider.example/download?paper=7']
  web.serve({
    [link]: articlePage(blog.posts[0]!.title),
    [paper]: { type: 'application/pdf', body: '%PDF-1.7 tannin' },
  })
  await page.getByRole('textbox').waitFor()
  for (const url of [paper, link]) {
    const dataTransfer = await page.evaluateHandle((dropped) => {
      const data = new DataTransfer()
      data.setData('text/uri-list', dropped)
      return data
    }, url)
    await page.getByRole('main').dispatchEvent('drop', { dataTransfer })
  }
  await page.getByRole('option', { name: /download/ }).click()
  await page.getByRole('article').getByRole('button', { name: 'Open' }).click()
  await expect.poll(app.desktop.openedFiles).toEqual([expect.stringMatching(/download\.pdf$/)])
  expect(await readFile((await app.desktop.openedFiles())[0]!, 'utf8')).toBe('%PDF-1.7 tannin')

  await page.getByRole('option', { name: blog.posts[0]!.title }).click()
  await page.getByRole('button', { name: 'Follow its blog' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Subscribe' }).click()
  await expect(page.getByRole('option')).toHaveCount(5)
})

test('the bookmarklet’s link needs confirming, and cannot reach a private address', async ({ app, web, profile }) => {
  const options = { profile, port: web.port }
  const dialog = app.page.getByRole('dialog', { name: 'Save this page?' })
  // Every *.example resolves to loopback, which is private. A name that only the proxy resolves counts as public.
  const publicPage = 'http://cider.test/press?a=1&b=%26'
  web.serve({ [PAGE]: articlePage('Private'), [publicPage]: articlePage('Public') })
  await launchAgain(options, bookmarkletLink(BOOKMARKLET, PAGE))
  await dialog.getByRole('button', { name: 'Save this page' }).click()
  await expect(app.page.getByText('Only the link is kept so far.').first()).toBeVisible()

  await app.reader.updateSettings({ proxy: `http://127.0.0.1:${web.port}` })
  await launchAgain(options, bookmarkletLink(BOOKMARKLET, publicPage))
  await expect(dialog.getByRole('textbox')).toHaveValue(publicPage)
  expect(web.requests).toEqual([])
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('option', { name: /Public/ })).toBeVisible()
})

test('`homing save`, `search` and `show` work with the app closed or open', async ({ start, web, profile }) => {
  const run = (env: Record<string, string>, ...args: string[]) => launchAgain({ profile, port: web.port, env }, ...args)
  const third = 'http://mead.example/honey'
  web.serve({ [PAGE]: articlePage('Pressing apples'), [OTHER]: articlePage('Pears'), [third]: articlePage('Honey') })
  await expect(run(NO_DISPLAY, 'search', 'press')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no library'),
  })
  expect(await run({}, 'save', PAGE)).toBe('1\tPressing apples\n')
  // Only Linux can be without a display, and Chromium's network then does not start.
  const fetched = process.platform !== 'linux'
  expect(JSON.parse(await run(NO_DISPLAY, 'save', '--json', OTHER))).toMatchObject([{ id: 2, fetched }])

  const library = join(profile, 'library')
  const files = async () =>
    Promise.all((await readdir(library)).map(async (name) => [name, (await stat(join(library, name))).mtimeMs]))
  const before = await files()
  expect(await run(NO_DISPLAY, 'show', '1')).toMatch(/^Pressing apples\n.*\n.*\n\nOn day 1 .*\n\nOn day 2/)
  expect(await files()).toEqual(before)

  const app = await start()
  expect(await run(NO_DISPLAY, 'save', third)).toBe('3\tHoney\n')
  await expect.poll(async () => (await app.reader.getArticle({ id: 2 })).title).toBe('Pears')
  // The arguments are in the order that scripts/homing.mjs passes them: the options, `--`, and the rest.
  const found = JSON.parse(
    await run(NO_DISPLAY, '--json', '--', 'search', 'is:later', '-apples', 'light', '--limit', '5'),
  )
  expect(found).toMatchObject([{ title: 'Honey', later: true, read: false }, { title: 'Pears' }])
})

test('a launch during a windowless `homing save` opens the window, and the page is still saved', async ({
  start,
  web,
  profile,
}) => {
  const launchMeanwhile = () => launchAgain({ profile, port: web.port })
  web.serve({ [PAGE]: () => launchMeanwhile().then(() => articlePage('Pressing apples')) })
  const { reader } = await start({ args: ['save', PAGE] })
  expect((await reader.listArticles({ view: 'later', limit: 5 })).articles).toMatchObject([
    { title: 'Pressing apples' },
  ])
})
