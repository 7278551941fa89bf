import { readFileSync } from 'node:fs'
import type { App } from './support/app'
import { launchAgain, NO_DISPLAY } from './support/profile'
import { brokenBlog } from './support/troubles'
import { expect, test } from './support/window-test'

const [de, ar] = ['de', 'ar'].map((tag) => JSON.parse(readFileSync(`shared/messages/${tag}.json`, 'utf8')))

const menus = (app: App): Promise<string[]> =>
  app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu()!.items.map(({ label }) => label))

const textsShown = (app: App): Promise<string[]> =>
  app.page.locator('body *').evaluateAll((all) => all.flatMap((each) => [each.textContent, each.ariaLabel ?? '']))

test('the language follows the system until another is chosen, which applies at once and after a restart', async ({
  start,
  web,
}) => {
  const inAustria = process.platform === 'linux' ? { env: { LANGUAGE: 'de_AT' } } : { args: ['--lang=de-AT'] }
  const app = await start(inAustria)
  await brokenBlog(app, web)
  await app.page.getByRole('treeitem', { name: de['sidebar.views.attention'] }).click()
  const { error } = (await app.reader.listFeeds())[0]!
  const failureId = Object.keys(de).find((id) => de[id] === error)!
  await expect(app.page.getByText(de[failureId]).first()).toBeVisible()
  expect(await menus(app)).toEqual(expect.arrayContaining([de['menu.file'], de['menuRole.editMenu']]))

  await app.page.getByRole('button', { name: de['sidebar.settings'] }).click()
  await app.page.getByRole('tab', { name: de['settings.tabs.desktop'] }).click()
  await app.page.getByLabel(de['settings.language'], { exact: true }).selectOption({ label: 'العربية' })
  await expect(app.page.getByLabel(ar['settings.language'], { exact: true })).toBeVisible()
  await app.page.keyboard.press('Escape')
  await expect(app.page.getByRole('treeitem', { name: ar['sidebar.views.attention'] })).toBeVisible()
  await expect(app.page.getByText(ar[failureId]).first()).toBeVisible()
  const german = new Set(Object.keys(de).flatMap((id) => (de[id] === ar[id] ? [] : de[id])))
  expect((await textsShown(app)).filter((text) => german.has(text))).toEqual([])
  expect(await menus(app)).toContain(ar['menu.file'])

  // FreshRSS recognises a file of starred articles by "starred" in its name.
  const suggested = app.electron.evaluate(
    ({ dialog, Menu }) =>
      new Promise((resolve) => {
        dialog.showSaveDialog = async (...given: unknown[]) => {
          resolve((given.at(-1) as { defaultPath: string }).defaultPath)
          return { canceled: true, filePath: '' }
        }
        Menu.getApplicationMenu()!.getMenuItemById('exportStarred')!.click()
      }),
  )
  expect(await suggested).toMatch(/starred [\d-]+\.json$/)

  await app.restart(inAustria)
  await expect(app.page.locator('html[lang=ar][dir=rtl]')).toBeAttached()
  expect(await menus(app)).toContain(ar['menu.file'])
})

test('--help is translated, even with no display', async ({ web, profile }) => {
  const options = { profile, port: web.port, env: NO_DISPLAY }
  expect(await launchAgain(options, '--lang=de', '--help')).toContain(de['desktop.usage'].split('\n')[0])
})
