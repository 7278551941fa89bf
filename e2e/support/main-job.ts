import { expect, type Page, test } from '@playwright/test'
import { serveBlog } from './blog'
import type { PackagedApp } from './packaged'
import { picture } from './samples'
import type { Web } from './web'

const NEW_ADDRESS = 'http://feedhost.example/harbour'

const rows = (page: Page) => page.getByRole('listbox').getByRole('option')
const row = (page: Page, title: string) => page.getByRole('option', { name: `${title},` })

async function expectMarksKept(page: Page): Promise<void> {
  await expect(rows(page)).toHaveCount(6)
  await expect(row(page, 'Note 4')).toHaveAccessibleName(/starred/i)
  await expect(row(page, 'Note 4')).not.toHaveAccessibleName(/unread/i)
  await expect(row(page, 'Note 3')).toHaveAccessibleName(/unread/i)
}

/** Finds a blog's feed, follows it when it moves, and reads it offline. `launch` opens the same profile each time. */
export async function doMainJob(web: Web, launch: () => Promise<PackagedApp>): Promise<void> {
  const blog = serveBlog(web)
  web.serve({ [`${blog.home}boat.png`]: picture(320, 200) })
  blog.posts[2]!.html += '<img src="/boat.png" alt="The pilot boat">'

  let app = await launch()
  try {
    await test.step("paste the blog's address", async () => {
      await expect(app.page.getByRole('textbox')).toBeFocused()
      await app.page.keyboard.type('harbour.example')
      await app.page.keyboard.press('Enter')
      await expect(app.page.getByRole('treeitem', { name: 'Harbour Log, 5 unread' })).toBeVisible()
      await expect(rows(app.page)).toHaveCount(5)
    })

    await test.step('read and star a post', async () => {
      await row(app.page, 'Note 4').click()
      await expect(app.page.getByRole('article')).toContainText('This is the text of Note 4.')
      await app.page.getByRole('button', { name: 'Star', exact: true }).click()
      await expect(app.page.getByRole('treeitem', { name: 'Harbour Log, 4 unread' })).toBeVisible()
    })

    await test.step('the feed moves', async () => {
      const oldAddress = blog.feedUrl
      blog.moveFeed(NEW_ADDRESS)
      blog.publish({ title: 'A new berth' })
      await app.page.keyboard.press('r')
      const notice = app.page.getByRole('region', { name: 'Feed moved' })
      await expect(notice).toContainText(oldAddress)
      await expect(notice).toContainText(NEW_ADDRESS)
      await expect(row(app.page, 'A new berth')).toBeVisible()
      await expectMarksKept(app.page)
    })

    await test.step('restart with no network', async () => {
      // Once the thumbnail shows, the picture has been stored.
      await expect(row(app.page, 'Note 3').locator('img')).toHaveJSProperty('naturalWidth', 320)
      await app.quit()
      await web.stop()
      app = await launch()
      await app.page.getByRole('treeitem', { name: 'Harbour Log, 5 unread' }).click()
      await expectMarksKept(app.page)
      await row(app.page, 'Note 3').click()
      await expect(app.page.getByRole('article')).toContainText('This is the text of Note 3.')
      const boat = app.page.getByRole('img', { name: 'The pilot boat' })
      await boat.scrollIntoViewIfNeeded()
      await expect(boat).toHaveJSProperty('naturalWidth', 320)
    })
  } finally {
    await app.kill()
  }
}
