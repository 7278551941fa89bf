import type { Locator } from '@playwright/test'
import { plainTextOf } from '../shared/plain-text'
import { serveBlog } from './support/blog'
import { picture } from './support/samples'
import { painted } from './support/window'
import { expect, test } from './support/window-test'

const sentence = (day: number): string => `On day ${day} we sounded ${day * 7} fathoms, and made ${day % 9} knots. `
const entries = (from: number, to: number): string =>
  Array.from({ length: to - from + 1 }, (_, at) => `<p>Entry ${from + at}: ${sentence(from + at).repeat(4)}</p>`).join(
    '',
  )

const topOf = async (element: Locator): Promise<number> => (await element.boundingBox())?.y ?? Number.NaN
const expectTop = (element: Locator, top: number, within = 3) =>
  expect.poll(async () => Math.abs((await topOf(element)) - top)).toBeLessThan(within)

test('an article keeps its place after opening another, an edit, a change of text size and a crash', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 2 })
  blog.posts[0]!.html = `<h2>Outward</h2>${entries(1, 20)}<h2>Homeward</h2>${entries(21, 50)}`
  const feedId = await app.subscribe(blog.home)
  const entry = () => ui.article().getByText('Entry 25:')
  const header = () => app.page.getByRole('region', { name: 'Article', exact: true }).locator('.pane-header')
  await ui.row('Note 2').click()
  await entry().evaluate((element) => element.scrollIntoView())
  await expect(header()).toContainText(/Note 2.*min left · Homeward/)
  const top = await topOf(entry())
  await ui.press('j')
  await expect(ui.title()).toHaveText('Note 1')
  await ui.press('k')
  await expectTop(entry(), top)
  await expect(ui.row('Note 2')).toHaveAccessibleName(/[45]\d% read/)

  blog.posts[0]!.html = entries(100, 110) + blog.posts[0]!.html
  await app.reader.refresh({ feedId })
  await expect(ui.article().getByText('Entry 100:')).toBeAttached()
  await expectTop(entry(), top)
  await ui.press('w')
  await expect(ui.list()).toBeHidden()
  await ui.press('Shift+T')
  await ui.dialog('Type and theme').getByRole('slider', { name: 'Text size' }).fill('24')
  await ui.dialog('Type and theme').getByRole('radio', { name: 'Sepia' }).check()
  await expect(app.page.locator('body')).toHaveCSS('background-color', 'rgb(248, 241, 227)')
  await ui.closeDialog()
  await expectTop(entry(), top, 8)
  await ui.press('Escape')
  await ui.row('Note 1').click()
  await expect(ui.title()).toHaveText('Note 1')

  await app.restart({ crash: true })
  await ui.place('Half read').click()
  await expect(ui.rows()).toHaveCount(1)
  await ui.row('Note 2').click()
  await expectTop(entry(), top, 8)
  await ui.article().press('End')
  await expect.poll(async () => (await app.reader.listArticles({ view: 'halfRead', limit: 1 })).articles).toEqual([])
})

test('links, footnotes and the outline lead within Homing, and Back returns from each', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 3 })
  blog.posts[0]!.html = `${entries(1, 12)}<p>A claim<sup><a id="ref" href="#fn">1</a></sup>, as
    <a href="/note-1#soundings">I wrote</a>.</p><h2>Middle</h2>${entries(13, 30)}<h2>Last</h2>${entries(31, 40)}
    <ol><li id="fn"><p>The <em>proof</em>. <a href="#ref">↩</a></p></li></ol>`
  blog.posts[2]!.html = `${entries(51, 70)}<h2 id="soundings">Soundings</h2>${entries(71, 90)}`
  await app.subscribe(blog.home)
  await web.stop()
  await ui.row('Note 3').click()
  const marker = ui.article().getByRole('link', { name: '1', exact: true })
  await marker.click()
  const top = await topOf(marker)
  await expect(ui.dialog('Footnote').locator('.prose')).toHaveText('The proof.')
  await ui.press('Escape')
  await expect(marker).toBeFocused()
  await ui.press('Enter')
  await ui.button('Go to the note').click()
  await expect(ui.article().getByText('proof')).toBeInViewport()
  await ui.press('Alt+ArrowLeft')
  await expectTop(marker, top)

  await ui.press('Shift+O')
  await app.page.getByRole('menuitem', { name: 'Last' }).click()
  await expect(ui.article().getByRole('heading', { name: 'Last' })).toBeInViewport()
  await ui.press('Alt+ArrowLeft')
  await expectTop(marker, top)

  await expect(ui.article().getByText('I wrote')).toHaveAttribute('title', /Note 1/)
  await ui.article().getByText('I wrote').click()
  await expect(ui.article().getByRole('heading', { name: 'Soundings' })).toBeInViewport()
  const session = await app.page.context().newCDPSession(app.page)
  for (const type of ['mousePressed', 'mouseReleased'] as const)
    await session.send('Input.dispatchMouseEvent', { type, button: 'back', x: 900, y: 400, clickCount: 1 })
  await expectTop(marker, top)
  await ui.press('Alt+ArrowRight')
  await ui.article().getByRole('region', { name: 'Posts that link here' }).getByRole('button').click()
  await expect(ui.title()).toHaveText('Note 3')
  await ui.press('j')
  await expect(ui.title()).toHaveText('Note 2')

  await ui.article().getByRole('button', { name: 'Harbour Log' }).click()
  await expect(ui.place('Harbour Log')).toHaveAttribute('aria-selected', 'true')
  await ui.press('Alt+ArrowLeft')
  await expect(ui.place('All unread')).toHaveAttribute('aria-selected', 'true')
})

test('a search opens at its first hit, and Find reaches into code, formulas and closed <details>', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 2 })
  blog.posts[0]!.html = String.raw`<pre><code class="language-python">def sextant():
    return 1</code></pre><p>So $x^2$ holds, <ruby>港<rt>みなと</rt></ruby>.</p><img src="/lost.png" alt="A sextant">
    ${entries(1, 30)}<p>The <b>Capt</b>ain’s café had a buoy.</p>${entries(31, 50)}
    <details><summary>More</summary><p>Another buoy, and a sextant.</p></details>`
  await app.subscribe(blog.home)
  const count = app.page.getByRole('search', { name: 'Find in article' }).getByRole('status')
  await ui.row('Note 1').waitFor()
  await ui.press('/')
  await ui.type('title:note buoy OR captain OR "a long phrase"')
  const field = app.page.getByRole('searchbox')
  expect(await field.evaluate((input) => input.scrollWidth - input.clientWidth)).toBeLessThan(2)
  await expect(ui.rows()).toHaveCount(1)
  await ui.button('Best matches first').click()
  await ui.row('Note 2').click()
  await expect(ui.article().getByText('café')).toBeInViewport()
  await expect(count).toHaveText('1 of 3')
  expect(await painted(app, 'found')).toEqual(['Captain', 'buoy', 'buoy'])
  expect(await painted(app, 'found-in-title')).toEqual(['Note'])
  await ui.press('ControlOrMeta+Shift+G')
  await expect(ui.article().getByText('Another buoy')).toBeInViewport()

  await ui.press('ControlOrMeta+f')
  await ui.type('SEXTANT')
  await expect(count).toHaveText('2 of 2')
  await ui.press('Enter')
  await expect(ui.article().locator('.hljs-title')).toBeInViewport()
  await expect.poll(() => painted(app, 'found-current')).toEqual(['sextant'])

  // Find matches the engine's whole plain text, although the window has replaced the formula and the picture.
  await expect(ui.article().locator('math')).toBeVisible()
  await expect(ui.article().locator('.missing-picture')).toBeVisible()
  const { id } = (await app.reader.listArticles({ limit: 1 })).articles[0]!
  await app.page
    .getByRole('textbox', { name: 'Find in article' })
    .fill(plainTextOf((await app.reader.getArticle({ id })).html))
  await expect(count).toHaveText('1 of 1')
  await ui.press('Escape')
  await expect(ui.article()).toBeFocused()
  expect(await painted(app, 'found')).toEqual([])
})

test('a picture appears once it is saved, and a white one is inverted in a dark theme', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  blog.posts[0]!.html += '<img src="/chart.png" alt="Chart"><img src="/sea.png" alt="Sea">'
  web.serve({ [`${blog.home}sea.png`]: picture() })
  await app.reader.updateSettings({ theme: 'black' })
  await app.subscribe(blog.home)
  await ui.row('Note 1').click()
  await ui.article().press('End')
  await expect(ui.article().locator('.missing-picture')).toHaveText('Chart')
  web.serve({ [`${blog.home}chart.png`]: picture(320, 200, [255, 255, 255]) })
  await app.reader.saveForOffline()
  await ui.press('s')
  const chart = ui.article().getByAltText('Chart')
  await expect(chart).toHaveJSProperty('naturalWidth', 320)
  await expect(chart).toHaveCSS('filter', /invert/)
  await expect(ui.article().getByAltText('Sea')).toHaveCSS('filter', 'none')
  await app.reader.updateSettings({ theme: 'light' })
  await expect(chart).toHaveCSS('filter', 'none')
})
