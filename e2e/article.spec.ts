import { serveBlog } from './support/blog'
import { htmlPage, picture, sound } from './support/samples'
import { neverAnswers } from './support/web'
import { expect, test } from './support/window-test'

const paragraphs = (count: number): string =>
  '<p>The pilot boards two miles out, in any weather, and takes the wheel from there, past the bar and the beacon.</p>'.repeat(
    count,
  )

test('an excerpt’s full text and picture can be read offline after a restart', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  const post = blog.posts[0]!
  post.html = '<p>The pilot boards two miles out… <a href="/note-1">Read more</a></p>'
  const body = `${paragraphs(2)}<img src="/ladder.png" alt="The ladder">${paragraphs(12)}<p>She was alongside by dusk, and all was well.</p>`
  web.serve({
    [post.url]: htmlPage(post.title, `<article>${body}</article>`),
    [`${blog.home}ladder.png`]: picture(320, 200),
  })
  await app.subscribe(blog.home)
  await expect.poll(() => web.requestsFor(`${blog.home}ladder.png`).length).toBeGreaterThan(0)
  await expect.poll(async () => (await app.reader.getStatus()).downloads.waiting).toBe(0)
  await expect(app.page.getByText('Ready for offline')).toBeVisible()

  await app.restart({ meanwhile: () => web.stop() })
  await ui.row('Note 1').click()
  await expect(ui.article()).toContainText('She was alongside by dusk')
  const ladder = ui.article().getByAltText('The ladder')
  await expect(ladder).toBeInViewport()
  await expect(ladder).toHaveJSProperty('naturalWidth', 320)

  await ui.button('Full text').click()
  await expect(ui.article()).not.toContainText('She was alongside by dusk')
  await ui.press('f')
  await expect(ui.article()).toContainText('She was alongside by dusk')
})

test('saving for offline can be paused, and the full text fetched on request', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 2 })
  for (const post of blog.posts)
    post.html = `<p>The pilot boards two miles out… <a href="${post.url}">Read more</a></p>`
  web.serve({
    [blog.posts[0]!.url]: htmlPage(
      'Note 2',
      `<article>${paragraphs(12)}<p>Alongside by dusk, and all was well.</p></article>`,
    ),
  })
  await app.reader.updateSettings({ downloadsPaused: true })
  await app.subscribe(blog.home)
  await expect(app.page.getByText('Paused, 2 to save')).toBeVisible()
  await ui.row('Note 2').click()
  await ui.button('Full text').click()
  await expect(ui.article()).toContainText('Alongside by dusk')

  web.serve({ [blog.posts[1]!.url]: neverAnswers })
  await ui.button('Resume').click()
  await expect(app.page.getByText(/Saving \d article/)).toBeVisible()
  await ui.button('Pause').click()
  await expect(ui.button('Resume')).toBeVisible()
})

test('footnotes stay in the article, links go to the browser, and a missing picture shows its alt text', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 1 })
  blog.posts[0]!.title = 'Vec<T> & <b>friends</b>'
  blog.posts[0]!.html = `<p>See the <a href="/chart">chart</a><sup id="ref"><a href="#note">1</a></sup>.</p>
    <p><img src="/lost.png" alt="A buoy in fog"></p><p>שלום עולם</p>${paragraphs(30)}
    <ol><li id="note">Soundings are in fathoms. <a href="#ref">Back</a></li></ol>`
  await app.subscribe(blog.home)
  await ui.rows().click()
  await expect(ui.title()).toContainText('Vec<T>')
  await expect(ui.article().getByText('A buoy in fog')).toBeVisible()
  await expect(ui.article().getByText('שלום עולם')).toHaveCSS('direction', 'rtl')

  await ui.article().getByRole('link', { name: '1', exact: true }).click()
  await ui.button('Go to the note').click()
  await expect(ui.article().getByText('Soundings')).toBeInViewport()
  await ui.article().getByRole('link', { name: 'Back' }).click()
  await expect(ui.title()).toBeInViewport()
  await ui.article().getByRole('link', { name: 'chart' }).click()
  await expect.poll(app.desktop.openedLinks).toEqual(['http://harbour.example/chart'])
})

test('a recording keeps playing while another article is read, and resumes offline where it stopped', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 2 })
  const url = `${blog.home}episode.wav`
  blog.posts[0]!.enclosure = { url, type: 'audio/wav' }
  web.serve({ [url]: sound(300) })
  await app.subscribe(blog.home)

  await ui.row('Note 2').click()
  await ui.button('Save for offline').click()
  await expect(ui.article()).toContainText('Saved for offline')
  await ui.button('Play').click()
  await ui.player().getByLabel('Speed').selectOption('1.5×')
  await expect(ui.media()).toHaveJSProperty('playbackRate', 1.5)
  await ui.row('Note 1').click()
  await expect(ui.title()).toHaveText('Note 1')
  await ui.expectPlaying()
  await ui.button('Forward 30 seconds').click()
  await ui.press('p')
  await expect(ui.media()).toHaveJSProperty('paused', true)

  await app.restart({ meanwhile: () => web.stop() })
  await ui.place('Harbour Log').click()
  await ui.row('Note 2').click()
  await app.page.getByRole('button', { name: /^Resume at/ }).click()
  await expect(ui.player()).toContainText('5:00')
  expect(await ui.secondsPlayed()).toBeGreaterThanOrEqual(30)
})

test('a failed full text is reported and can be retried, and an edited post’s earlier text can be read', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 2 })
  const [excerpt, edited] = [blog.posts[0]!, blog.posts[1]!]
  excerpt.html = '<p>The pilot boards two miles out […]</p>'
  await app.subscribe(blog.home)
  await expect(app.page.getByText('Saved, except 1')).toBeVisible()
  await ui.row('Note 2').click()
  await expect(ui.article()).toContainText('This is only an excerpt.')
  await ui.press('s')
  // Starring requests the page again. That request must have failed before the page is served.
  await expect.poll(() => app.reader.getCounts()).toMatchObject({ starred: 1 })
  await expect.poll(async () => (await app.reader.getStatus()).downloads.waiting).toBe(0)
  web.serve({
    [excerpt.url]: htmlPage(
      'Note 2',
      `<article>${paragraphs(12)}<p>Alongside by dusk, and all was well.</p></article>`,
    ),
  })
  await app.page.locator('.status-line').getByRole('button', { name: 'Try again' }).click()
  await expect(ui.article()).toContainText('Alongside by dusk')
  await expect(app.page.getByText('Ready for offline')).toBeVisible()

  edited.html = edited.html.replace('This is the text', 'This is the corrected text')
  await app.reader.refresh({})
  await ui.row('Note 1').click()
  await expect(ui.article()).toContainText('This is the corrected text')
  await ui.button('Edited').click()
  await expect(ui.article()).toContainText(/An earlier text: 1 of 2.*This is the text/s)
  await ui.button('Newer').click()
  await expect(ui.article()).toContainText('This is the corrected text')
})
