import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from './support/window-test'
import { articlePage } from './support/pages'

const PAGE = 'http://cider.example/2019/pressing-apples-by-hand/'

test('a CSV file from a spreadsheet is imported with a report, and its links can be read and exported', async ({
  app,
  web,
  ui,
  profile,
}) => {
  web.serve({ [PAGE]: articlePage('Pressing apples') })
  const [table, bookmarks] = [join(profile, 'links'), join(profile, 'bookmarks.html')]
  const rows = (date: string) =>
    `\ufeffMy links\r\n\r\ntitle;url;time_added;tags;status\r\nPressing apples;${PAGE};01/02/2024;Cider;unread\r\n` +
    `<b>Notes</b>;file:///notes.txt;${date};;archive\r\n`
  await app.desktop.chooseFile(table)

  await writeFile(table, rows('03/02/2024'))
  await ui.button('Import…').click()
  await expect(
    app.page.getByText(/in line 4, .*01\/02\/2024.* could have the day or the month first/).first(),
  ).toBeVisible()

  await writeFile(table, rows('13/02/2024'))
  await app.desktop.chooseMenuItem('importFile')
  await expect(ui.dialog('Import finished')).toContainText(
    /1 article imported.*Put on Later: 1.*1 entry skipped.*not a web address.*<b>Notes<\/b>/,
  )
  await ui.button('Done').click()
  await ui.row('Pressing apples').click()
  // The test's web is on loopback, and an imported link may not reach a private address.
  await expect(app.page.getByRole('article')).toContainText(/February 1, 2024.*Cider.*private network/)

  await app.desktop.chooseFile(bookmarks)
  await app.desktop.chooseMenuItem('exportBookmarks')
  await expect(app.page.getByText('1 article exported').first()).toBeVisible()
  expect(await readFile(bookmarks, 'utf8')).toContain(
    `ADD_DATE="${Date.UTC(2024, 1, 1) / 1000}" TAGS="Cider" TOREAD="1"`,
  )
})
