import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { t } from '../shared/translate'
import { expect, test } from './support/app'
import { serveBlog } from './support/blog'
import { rss } from './support/samples'
import { behindPassword } from './support/web'
import { launchAgain, readLog, feedTitles } from './support/profile'

async function libraryFiles(profile: string): Promise<{ name: string; bytes: Buffer }[]> {
  const entries = await readdir(join(profile, 'library'), { recursive: true, withFileTypes: true })
  const files = entries.filter((entry) => entry.isFile())
  return Promise.all(
    files.map(async ({ name, parentPath }) => ({ name, bytes: await readFile(join(parentPath, name)) })),
  )
}

test('a backup, restored from the menu, brings the library back', async ({ app, web, profile }) => {
  await app.subscribe(serveBlog(web).home)
  const [newest] = (await app.reader.listArticles({ limit: 1 })).articles
  await app.reader.setStarred({ ids: [newest!.id], starred: true })
  await app.desktop.chooseFile(join(profile, 'before.homing'))
  await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
  await app.desktop.chooseMenuItem('backUp')
  await expect(app.page.getByText('before.homing').first()).toBeVisible()

  await app.subscribe(serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Tide' }).home)
  await app.reader.setStarred({ ids: [newest!.id], starred: false })
  await web.stop()
  await Promise.all([app.page.waitForEvent('load'), app.desktop.chooseMenuItem('restore')])

  await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
  expect(await feedTitles(app)).toEqual(['Harbour Log'])
  expect(await app.reader.getArticle({ id: newest!.id })).toMatchObject({
    starred: true,
    html: expect.stringContaining('the text of Note 5'),
  })
})

test('a restore that is declined, or of a file that is not a backup, changes nothing', async ({
  app,
  web,
  profile,
}) => {
  const file = join(profile, 'some.homing')
  await app.desktop.chooseFile(file)
  await app.reader.backUpLibrary()
  await app.subscribe(serveBlog(web).home)

  await app.desktop.chooseButton(1)
  await app.reader.restoreLibrary()
  await app.desktop.chooseButton(0)
  await writeFile(file, 'a shopping list')
  await expect(app.reader.restoreLibrary()).rejects.toThrow(/backup/)
  expect(await feedTitles(app)).toEqual(['Harbour Log'])
})

test('a library from a newer version gets a message, and is left as it was', async ({ app, web, profile }) => {
  await app.subscribe(serveBlog(web).home)
  await app.quit()
  const textStorePath = join(profile, 'library', 'archive.sqlite')
  const textStore = await readFile(textStorePath)
  // SQLite keeps `user_version` at this place in its header.
  textStore.writeUInt32BE(999, 60)
  await writeFile(textStorePath, textStore)

  const before = await libraryFiles(profile)
  const refusal = await launchAgain({ profile, port: web.port }).catch((error: unknown) => error)
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringMatching(/cannot open your library.*newer/) })
  expect(refusal).toMatchObject({ stderr: expect.stringContaining(t('library.newerVersion')) })
  expect(await libraryFiles(profile)).toEqual(before)
})

test('a password works after a restart, and is not stored as plain text', async ({ app, web, profile }) => {
  const blog = serveBlog(web)
  web.serve({ [blog.feedUrl]: behindPassword('ann', 'hunter2', rss(blog)) })
  expect(await app.reader.subscribe({ url: blog.feedUrl })).toMatchObject({ needsPassword: true })
  await app.reader.subscribe({ url: blog.feedUrl, credentials: { username: 'ann', password: 'hunter2' } })
  await app.restart()
  await app.reader.refresh()
  expect(web.requestsFor(blog.feedUrl).at(-1)?.status).toBe(304)

  await app.quit()
  expect((await libraryFiles(profile)).filter(({ bytes }) => bytes.includes('hunter2'))).toEqual([])
})

test('an uncaught error goes to the log, without credentials, and the Help menu opens it', async ({
  app,
  web,
  profile,
}) => {
  await app.subscribe(serveBlog(web).home)
  await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
  await app.electron.evaluate(() => {
    setImmediate(() => {
      throw new Error('Stumbled on http://ann:hunter2@harbour.example/feed?token=opensesame')
    })
  })
  await expect.poll(() => readLog(profile)).toContain('Stumbled on http://[hidden]@harbour.example/feed?[hidden]')
  await app.desktop.chooseMenuItem('openLog')
  await expect.poll(app.desktop.openedFiles).toEqual([expect.stringMatching(/homing\.log$/)])
})
