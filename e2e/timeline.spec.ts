import { DAY } from '../shared/time'
import { serveBlog } from './support/blog'
import { samplePosts } from './support/samples'
import { expect, test } from './support/window-test'

test('counts follow the marks, and a read row stays until the view changes', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: samplePosts('http://harbour.example/', 3, 'Note', Date.now() - 3 * DAY) })
  await app.subscribe(blog.home)
  await ui.row('Note 2').click()
  await ui.button('Star').click()
  await expect(ui.place('All unread')).toHaveAccessibleName('All unread, 2 unread')
  await expect(ui.place('Starred')).toHaveAccessibleName('Starred, 1')

  blog.publish({ title: 'Gale warning' })
  await ui.press('r')
  await expect(ui.rows()).toContainText(['Gale warning', 'Note 3', 'Note 2', 'Note 1'])
  await expect(ui.row('Note 2')).toHaveAttribute('aria-selected', 'true')
  await ui.place('Today').click()
  await expect(ui.rows()).toHaveText([/Gale warning/])
  await expect(ui.list()).toContainText('Today')
  await ui.place('Starred').click()
  await expect(ui.rows()).toHaveText([/Note 2/])

  await ui.place('Harbour Log').click()
  await expect(ui.rows()).toHaveCount(4)
  await ui.button('Unread only').click()
  await ui.button('Oldest first').click()
  await expect(ui.rows()).toHaveText([/Note 1/, /Note 3/, /Gale warning/])
})

test('new posts move neither the selection nor the rows, and are spared by Mark all as read', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 30 })
  await app.subscribe(blog.home)
  await ui.row('Note 27').click()
  const before = await ui.row('Note 27').boundingBox()
  blog.publish({ title: 'Gale warning' })
  blog.publish({ title: 'Fog warning' })
  await ui.press('r')
  await expect(ui.button('2 new articles')).toBeVisible()
  expect(await ui.row('Note 27').boundingBox()).toEqual(before)
  await expect(ui.title()).toHaveText('Note 27')

  await ui.button('Mark all as read').click()
  await expect(ui.messages()).toContainText('Marked 29 articles as read')
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 2 unread')
  await ui.undo()
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 31 unread')
  await expect(ui.row('Note 26')).toHaveAccessibleName(/Unread/)
  await ui.button('2 new articles').click()
  await expect(ui.row('Fog warning')).toBeInViewport()

  await ui.chooseFromMenu(ui.row('Note 29'), 'Mark older as read')
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 4 unread')
})

test('a long list loads as it is scrolled, renders few rows, and can mark those scrolled past as read', async ({
  app,
  web,
  ui,
}) => {
  await app.subscribe(serveBlog(web, { posts: 320 }).home)
  await ui.place('Harbour Log').click()
  await ui.list().hover()
  await expect(async () => {
    await app.page.mouse.wheel(0, 20_000)
    await expect(ui.row('Note 1')).toBeInViewport({ timeout: 500 })
  }).toPass()
  expect(await ui.rows().count()).toBeLessThan(20)
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 320 unread')

  await ui.openSettings('Reading')
  await app.page.getByLabel('Mark as read on scrolling past').check()
  await ui.closeDialog()
  await ui.place('Harbour Log').click()
  await expect(ui.row('Note 320')).toBeInViewport()
  const third = await ui.row('Note 318').boundingBox()
  const list = await ui.list().boundingBox()
  await ui.list().hover()
  await app.page.mouse.wheel(0, third!.y - list!.y + 20)
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 318 unread')
})

test('search works as you type, in everything or one view, and can be saved', async ({ app, web, ui }) => {
  const harbour = serveBlog(web)
  const tides = serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Table' })
  harbour.publish({ title: 'Breakfast', html: `${harbour.posts[0]!.html}<p>We ate at the café by the quay.</p>` })
  tides.publish({ title: 'The cafeteria floods' })
  await app.subscribe(harbour.home)
  await app.subscribe(tides.home)
  await ui.place('Harbour Log').click()
  await ui.press('/')
  await ui.type('CAFE')
  await expect(ui.rows()).toHaveCount(2)
  await expect(ui.row('Breakfast').locator('mark')).toHaveText(/caf/)
  await app.page.getByRole('radio', { name: 'This view' }).check()
  await expect(ui.rows()).toHaveText([/Breakfast/])

  await ui.button('Save search').click()
  await ui.dialog().getByLabel('Name').fill('Coffee')
  await ui.press('Enter')
  await expect(ui.place('Coffee')).toHaveAttribute('aria-selected', 'true')
  await expect(ui.rows()).toHaveText([/Breakfast/])
  await app.page.getByRole('searchbox').fill('"(nowhere')
  await expect(app.page.getByText('No matches')).toBeVisible()
  await ui.press('Enter')
  await ui.press('Escape')
  await expect(ui.rows()).toHaveText([/Breakfast/])

  await ui.chooseFromMenu(ui.place('Coffee'), 'Delete saved search')
  await expect(ui.place('Coffee')).toBeHidden()
  await ui.undo()
  await expect(ui.place('Coffee')).toBeVisible()
})

test('several rows are marked together, and a feed keeps its own order and layout', async ({ app, web, ui }) => {
  await app.subscribe(serveBlog(web, { posts: 6 }).home)
  await ui.place('Harbour Log').click()
  await ui.row('Note 6').click({ modifiers: ['ControlOrMeta'] })
  await ui.row('Note 4').click({ modifiers: ['Shift'] })
  await ui.press('Shift+ArrowDown')
  await expect(app.page.getByRole('group', { name: 'Selected: 4' })).toBeVisible()
  await ui.press('s')
  await ui.press('m')
  await expect.poll(() => app.reader.getCounts()).toMatchObject({ starred: 4, unread: 2 })
  await expect(app.page.getByText('Articles changed: 4').first()).toBeVisible()
  await ui.press('ControlOrMeta+a')
  await expect(app.page.getByRole('group', { name: 'Selected: 6' })).toBeVisible()
  await ui.press('Escape')
  await expect(ui.list().getByRole('option', { selected: true })).toHaveCount(0)

  const topOf = async (title: string) => (await ui.row(title).boundingBox())!.y
  await ui.button('Oldest first').click()
  await ui.button('Layout').click()
  await app.page.getByRole('menuitem', { name: 'Show as a grid of pictures' }).click()
  await expect(ui.rows().first()).toContainText('Note 1')
  await expect.poll(async () => (await topOf('Note 2')) - (await topOf('Note 1'))).toBe(0)
  await ui.place('All unread').click()
  await expect(ui.rows()).toHaveText([/Note 2/, /Note 1/])
  expect(await topOf('Note 1')).toBeGreaterThan(await topOf('Note 2'))
})

test('the continuous view shows a short post in full, in a row as tall as it needs, and leaves it unread', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 3 })
  blog.publish({
    title: 'Overheard',
    html: `<p>${'The gulls are back on the quay. '.repeat(16)}That is <a href="/all">all</a>.</p>`,
  })
  await app.reader.updateSettings({ downloadsPaused: true })
  await app.subscribe(blog.home)
  await ui.button('Layout').click()
  await app.page.getByRole('menuitem', { name: 'Show as continuous text' }).click()
  await expect(ui.row('Overheard')).toContainText('That is all.')
  const padding = (row: Element) => row.clientHeight - row.firstElementChild!.clientHeight
  await expect.poll(() => ui.row('Overheard').evaluate(padding)).toBe(24)
  await ui.row('Overheard').getByText('all', { exact: true }).click()
  await expect.poll(() => app.desktop.openedLinks()).toEqual([`${blog.home}all`])
  expect(await app.reader.getCounts()).toMatchObject({ unread: 4 })
})
