import type { Page } from '@playwright/test'
import axe from 'axe-core'
import { serveBlog } from './support/blog'
import { brokenBlog, movedBlog, replacedBlog } from './support/troubles'
import { expect, test } from './support/window-test'

async function expectNoViolations(page: Page, screen: string): Promise<void> {
  const violations = await page.evaluate(async () => {
    const results = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
      preload: false,
    })
    return results.violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    )
  })
  expect.soft(violations, screen).toEqual([])
}

for (const theme of ['light', 'dark'] as const) {
  test(`axe finds no violation on the main screens, ${theme}`, async ({ app, web, ui }) => {
    const { page } = app
    await app.reader.updateSettings({ theme })
    await page.emulateMedia({ reducedMotion: 'reduce' })
    await page.evaluate(axe.source)
    await expect(page.getByRole('textbox')).toBeFocused()
    await expectNoViolations(page, 'first run')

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
    await expectNoViolations(page, 'reading')

    await ui.place('Charts').click({ button: 'right' })
    await expect(page.getByRole('menu')).toBeVisible()
    await expectNoViolations(page, 'context menu')
    await ui.press('Escape')

    for (const command of ['addFeed', 'feedDetails', 'palette', 'showKeys', 'rules'] as const) {
      await app.desktop.chooseMenuItem(command)
      if (command === 'rules') await ui.button('New rule').click()
      await expect(ui.dialog()).toBeVisible()
      await expectNoViolations(page, command)
      await ui.closeDialog()
    }

    await app.desktop.chooseMenuItem('settings')
    for (const name of ['Reading', 'Updates', 'Storage', 'Desktop']) {
      await page.getByRole('tab', { name }).click()
      await expectNoViolations(page, `settings: ${name}`)
    }
    await ui.closeDialog()

    await page.getByRole('searchbox').fill('depth')
    await expect(ui.rows()).toHaveCount(1)
    await expectNoViolations(page, 'search')

    await ui.place('Needs attention').click()
    await expect(page.getByText('Homing tried')).toBeVisible()
    await expectNoViolations(page, 'needs attention')
  })
}
