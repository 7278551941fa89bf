import { serveBlog } from './support/blog'
import { aac, mp3, streamed } from './support/recordings'
import { rss } from './support/samples'
import { behindPassword, redirect } from './support/web'
import { expect, test } from './support/window-test'

test('an AAC episode that is saved while it plays continues from the saved copy', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  const url = `${blog.home}episode.m4a`
  blog.posts[0]!.enclosure = { url, type: 'audio/mp4' }
  web.serve({ [url]: streamed(aac()) })
  await app.subscribe(blog.home)
  await ui.rows().click()
  await ui.button('Play').click()
  await ui.expectPlaying()
  await ui.button('Forward 30 seconds').click()
  await ui.button('Save for offline').click()
  await expect(ui.media()).toHaveAttribute('src', /^homing:/)
  await web.stop()
  await expect.poll(ui.secondsPlayed).toBeGreaterThanOrEqual(30)
  await ui.expectPlaying()
  expect(await app.page.evaluate(() => navigator.mediaSession.metadata?.title)).toBe('Note 1')

  await ui.button('Close player').click()
  await expect(app.page.getByRole('button', { name: /^Resume at 0:[3-5]\d/ })).toBeVisible()
})

test('an MP3 stream that fails is reported, and Play resumes at the same position', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  const url = `${blog.home}episode.mp3`
  blog.posts[0]!.enclosure = { url, type: 'audio/mpeg' }
  web.serve({ [url]: streamed(mp3(), 300_000) })
  await app.subscribe(blog.home)
  await ui.rows().click()
  await ui.button('Play').click()
  await ui.expectPlaying()
  // Chromium retries a failed request for half a minute, but fails at once on a wrong range.
  web.serve({ [url]: { status: 206, headers: { 'content-range': 'bytes 0-3/4' }, body: 'gone' } })
  await ui.player().getByLabel('Position').fill('200')
  await expect(ui.player().getByRole('alert')).toBeVisible({ timeout: 40_000 })

  web.serve({ [url]: streamed(mp3()) })
  await ui.player().getByRole('button', { name: 'Play', exact: true }).click()
  await expect.poll(ui.secondsPlayed).toBeGreaterThan(200)
  await ui.expectPlaying()
})

test('an episode behind the feed’s password streams, and the password stays at its origin', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 1 })
  const url = `${blog.home}episode.m4a`
  const copy = 'http://cdn.example/episode.m4a'
  blog.posts[0]!.enclosure = { url, type: 'audio/mp4' }
  web.serve({
    [blog.feedUrl]: behindPassword('ann', 'secret', rss(blog)),
    [url]: behindPassword('ann', 'secret', redirect(302, '/files/1')),
    [`${blog.home}files/1`]: behindPassword('ann', 'secret', redirect(302, copy)),
    [copy]: streamed(aac()),
  })
  await app.reader.subscribe({ url: blog.feedUrl, credentials: { username: 'ann', password: 'secret' } })
  await ui.rows().click()
  await ui.button('Play').click()
  await ui.expectPlaying()
  expect(web.requestsFor(copy).filter(({ headers }) => headers.authorization)).toEqual([])
})

test('the next episode in the queue starts when one ends', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 2 })
  for (const [index, post] of blog.posts.entries()) {
    post.enclosure = { url: `${blog.home}${index}.mp3`, type: 'audio/mpeg' }
    web.serve({ [post.enclosure.url]: streamed(mp3()) })
  }
  await app.subscribe(blog.home)
  await ui.row('Note 1').click()
  await ui.button('Play').click()
  await ui.expectPlaying()
  await ui.row('Note 2').click()
  await ui.button('Add to Up next').click()
  await expect(ui.button('Up next')).toBeVisible()
  await ui.media().evaluate((element: HTMLMediaElement) => (element.currentTime = element.duration - 0.5))
  await expect(ui.player()).toContainText('Note 2')
  await ui.expectPlaying()
  await expect(ui.button('Up next')).toBeHidden()
})

test('a player’s card and a lone link to a video are given posters, but a link in a sentence is not', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 1 })
  blog.posts[0]!.html = `<iframe src="https://www.youtube.com/embed/aaaaaaaaaaa"></iframe>
    <p><a href="https://youtu.be/bbbbbbbbbbb">Watch</a></p><p>As <a href="https://youtu.be/ccccccccccc">this</a> shows.</p>`
  await app.subscribe(blog.home)
  // No poster can load here, so its space is reserved only for a moment.
  const reserved = await app.page.evaluateHandle(() => {
    const ids = new Set<string>()
    new MutationObserver((changes) => {
      for (const { target } of changes) ids.add((target as HTMLAnchorElement).href.slice(-11))
    }).observe(document.body, { subtree: true, attributeFilter: ['data-poster'] })
    return ids
  })
  await ui.rows().click()
  await expect.poll(() => reserved.evaluate((ids) => [...ids])).toEqual(['aaaaaaaaaaa', 'bbbbbbbbbbb'])
})

test('an audiobook shows its first chapters by name, and the rest on request', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  const feed = rss(blog)
  const files = Array.from({ length: 40 }, (_, n) => `<enclosure url="/Chapter%20${n + 1}.mp3" type="audio/mpeg"/>`)
  web.serve({ [blog.feedUrl]: { ...feed, body: String(feed.body).replace('</item>', `${files.join('')}</item>`) } })
  await app.subscribe(blog.home)
  await ui.rows().click()
  const names = ui.article().getByText(/^Chapter \d+\.mp3$/)
  await expect(names).toHaveCount(10)
  await ui.button('Show all files (40)').click()
  await expect(names.last()).toHaveText('Chapter 40.mp3')
  await expect(names.nth(10)).toBeInViewport()
  await expect(ui.button('Play').nth(10)).toBeFocused()

  for (const n of [11, 12]) await ui.article().getByRole('listitem').nth(n).getByLabel('Add to Up next').click()
  await ui.button('Up next').click()
  await expect(ui.dialog('Up next').getByRole('listitem')).toHaveText(['Chapter 12.mp3', 'Chapter 13.mp3'])
})

test('files that differ only in their queries are queued and played one by one', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  const feed = rss(blog)
  const files = [1, 2, 3].map((n) => `<enclosure url="/get.php?id=${n}" type="audio/mpeg"/>`)
  web.serve({
    [blog.feedUrl]: { ...feed, body: String(feed.body).replace('</item>', `${files.join('')}</item>`) },
    'harbour.example': streamed(mp3()),
  })
  await app.subscribe(blog.home)
  await ui.rows().click()
  const play = ui.article().getByRole('button', { name: 'Play', exact: true })
  await ui.button('Add to Up next').last().click()
  await expect(ui.button('Take off Up next')).toHaveCount(1)
  await play.first().click()
  await ui.expectPlaying()
  await expect(ui.button('Take off Up next')).toHaveCount(1)
  await play.last().click()
  await expect(ui.media()).toHaveAttribute('src', /id=3$/)
  await expect(ui.button('Up next')).toBeHidden()
})
