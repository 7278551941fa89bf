import type { Page } from '@playwright/test'
import axe from 'axe-core'
import type { Settings } from '../shared/settings'
import { DAY } from '../shared/time'
import type { App } from './support/app'
import { serveBlog } from './support/blog'
import { htmlPage, postEntry, samplePosts } from './support/samples'
import { brokenBlog, movedBlog, replacedBlog } from './support/troubles'
import { expect, test } from './support/window-test'

const violationsOn = (page: Page): Promise<string[]> =>
  page.evaluate(async () => {
    const results = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
      preload: false,
    })
    return results.violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    )
  })

/** Returns a function that runs axe on whatever the window shows, in each of the themes. */
async function loadAxe(
  { page, reader }: App,
  themes: Settings['theme'][] = ['light', 'dark'],
): Promise<(screen: string) => Promise<void>> {
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await page.evaluate(axe.source)
  return async (screen) => {
    for (const theme of themes) {
      await reader.updateSettings({ theme })
      await expect(page.locator('html')).toHaveAttribute('data-theme', theme)
      expect.soft(await violationsOn(page), `${screen}, ${theme}`).toEqual([])
    }
  }
}

test('axe finds no violation on the main screens', async ({ app, web, ui }) => {
  const { page } = app
  const check = await loadAxe(app)
  await expect(page.getByRole('textbox')).toBeFocused()
  await check('first run')

  const blog = serveBlog(web, { host: 'charts.example', title: 'Charts' })
  blog.publish({
    title: 'Soundings',
    html: `${blog.posts[0]!.html}<h3>Depths</h3><blockquote>By the <a href="/mark">mark</a>, five.</blockquote>
        <pre><code>depth = 5</code></pre><table><tr><th>Berth</th></tr><tr><td>North</td></tr></table>`,
    categories: ['Depths'],
  })
  await app.subscribe(blog.home)
  await movedBlog(app, web)
  await replacedBlog(app, web)
  await brokenBlog(app, web)
  await ui.row('Soundings').click()
  await expect(ui.title()).toHaveText('Soundings')
  await expect(ui.notice()).toBeVisible()
  await check('reading')
  await ui.press('h')
  await ui.press('Shift+N')
  await page.getByRole('textbox', { name: 'Note' }).fill('Worth keeping')
  await check('a note')
  await ui.press('Enter')
  await expect(ui.article()).toContainText('Worth keeping')
  await ui.press('Shift+H')
  await check('a selection')
  await ui.place('Highlights').click()
  await expect(page.getByRole('button', { name: /Worth keeping/ })).toBeVisible()
  await check('highlights')
  await ui.place('All unread').click()
  await ui.rows().first().click()

  await ui.place('Charts').click({ button: 'right' })
  await expect(page.getByRole('menu')).toBeVisible()
  await check('context menu')
  await expect(page.getByRole('menu')).toBeVisible()
  await ui.press('Escape')

  for (const command of ['addFeed', 'feedDetails', 'palette', 'showKeys', 'rules'] as const) {
    await app.desktop.chooseMenuItem(command)
    if (command === 'rules') await ui.button('New rule').click()
    await expect(ui.dialog()).toBeVisible()
    await check(command)
    await ui.closeDialog()
  }

  await page.getByRole('searchbox').fill('depth')
  await expect(ui.rows()).toHaveCount(1)
  await check('search')

  await ui.place('Needs attention').click()
  await expect(page.getByText('Homing tried')).toBeVisible()
  await check('needs attention')
})

test('axe finds no violation around a long article, in sepia and black', async ({ app, web, ui }) => {
  const check = await loadAxe(app, ['sepia', 'black'])
  const blog = serveBlog(web, { posts: 2 })
  const text = blog.posts[0]!.html
  blog.posts[0]!.html = `<h3>Out</h3>${text}<p>Tide<sup><a href="#n">1</a></sup></p><h3>Home</h3>${text}<p id="n">A note.</p>`
  blog.posts[1]!.html += '<p>See <a href="/note-2">the next</a>.</p>'
  await app.subscribe(blog.home)
  await ui.row('Note 2').click()
  await ui.press('ControlOrMeta+f')
  await ui.article().getByRole('link', { name: '1' }).click()
  await expect(ui.dialog('Footnote')).toBeVisible()
  await check('footnote and find')
  await ui.closeDialog()
  await ui.button('Outline').click()
  await expect(app.page.getByRole('menu')).toBeVisible()
  await check('outline')
  await ui.press('Escape')
  await ui.button('Type and theme').click()
  await expect(ui.dialog().getByRole('radio', { name: 'Black' })).toBeFocused()
  await check('type and theme')
})

test('axe finds no violation in the settings', async ({ app, web, ui }) => {
  const check = await loadAxe(app)
  await movedBlog(app, web)
  await ui.row('Note 5').click()
  await app.desktop.chooseMenuItem('settings')
  for (const name of ['Reading', 'Updates', 'Storage', 'Sync', 'Desktop']) {
    await app.page.getByRole('tab', { name }).click()
    await check(`settings: ${name}`)
  }
})

test('axe finds no violation in tags, rules, exports, older posts and silent feeds', async ({ app, web, ui }) => {
  for (const title of ['Anchor', 'Buoy']) {
    const host = `${title.toLowerCase()}.example`
    const posts = samplePosts(`http://${host}/`, 2, title, Date.now() - 400 * DAY)
    await app.subscribe(serveBlog(web, { host, title, posts }).home)
  }
  await app.restart({ later: 400 * DAY })
  const { page } = app
  const check = await loadAxe(app)

  await ui.place('Needs attention').click()
  await page.getByRole('checkbox', { name: 'Anchor' }).click()
  await check('silent feeds')

  await ui.place('Anchor').click()
  await ui.row('Anchor 2').click()
  await ui.press('t')
  await ui.dialog().getByRole('combobox').fill('To do')
  await check('tagging')
  await ui.press('Enter')
  await expect(ui.place('To do')).toBeVisible()
  await page.getByRole('searchbox').fill('is:')
  await page.getByRole('searchbox').press('ArrowDown')
  await check('suggestions')
  await ui.press('Escape')
  await ui.button('Fetch older posts').click()
  await check('a tagged article, and older posts')

  await app.desktop.chooseMenuItem('exportEpub')
  await ui.dialog().getByText('A selection').click()
  await ui.dialog().getByRole('checkbox').first().click()
  await check('a book')
  await ui.closeDialog()

  await app.desktop.chooseMenuItem('rules')
  await ui.button('New rule').click()
  await ui.type('anchor')
  await ui.button('Add a condition').click()
  await page.getByLabel('Then').selectOption('Tag it')
  await page.getByLabel('With the tag').fill('To do')
  await expect(ui.dialog()).toContainText('Anchor 1')
  await check('a rule')
  await ui.button('Save rule').click()
  await expect(ui.button('Delete rule')).toBeVisible()
  await check('rules')
  await ui.closeDialog()

  const entries = samplePosts('http://cleat.example/', 4).map((post) => postEntry(post))
  web.serve({ 'http://cleat.example/': htmlPage('Cleat', entries.join('')) })
  await app.desktop.chooseMenuItem('addFeed')
  await page.getByLabel('Blog or feed address').fill('http://cleat.example/')
  await ui.press('Enter')
  await expect(ui.button('Follow this page')).toBeVisible()
  await check('following a page')
})
