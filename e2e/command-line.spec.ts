import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from './support/app'
import { serveBlog } from './support/blog'
import { opml } from './support/samples'
import { feedTitles, launchAgain, NO_DISPLAY } from './support/profile'

test('a second launch passes its arguments to the first, which asks before subscribing and reports a missing file', async ({
  app,
  web,
  profile,
}) => {
  serveBlog(web)
  await launchAgain({ profile, port: web.port }, 'feed://harbour.example/feed.xml')
  const dialog = app.page.getByRole('dialog')
  await expect(dialog.getByRole('textbox').first()).toHaveValue(/harbour\.example\/feed\.xml/)
  expect(web.requests).toEqual([])
  await dialog.getByRole('button', { name: 'Subscribe' }).click()
  await expect.poll(() => feedTitles(app)).toEqual(['Harbour Log'])

  await launchAgain({ profile, port: web.port }, 'mistyped.opml')
  await expect.poll(app.desktop.messages).toEqual([expect.stringContaining('“mistyped.opml” could not be read')])
})

test('an OPML file is imported once the user agrees', async ({ start, web, profile }) => {
  const file = join(profile, 'old reader.opml')
  await writeFile(file, opml([serveBlog(web)]))
  const app = await start({ args: [file] })
  const dialog = app.page.getByRole('dialog')
  await expect(dialog).toContainText('old reader.opml')
  expect(await feedTitles(app)).toEqual([])
  await dialog.getByRole('button', { name: 'Import' }).click()
  await expect.poll(() => feedTitles(app)).toEqual(['Harbour Log'])
})

test('--help and --version print and exit, with no display and no library', async ({ web, profile }) => {
  const options = { profile, port: web.port, env: NO_DISPLAY }
  const { version } = JSON.parse(await readFile('package.json', 'utf8'))
  expect((await launchAgain(options, '--version')).trim()).toBe(version)
  expect(await launchAgain(options, '--help')).toContain('Usage: homing')
  expect(await readdir(profile)).not.toContain('library')
})
