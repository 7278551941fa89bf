import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'

test('the table of feeds sorts, and unsubscribes from those that are ticked', async ({ app, web, ui }) => {
  await app.subscribe(serveBlog(web, { posts: 6 }).home)
  await app.subscribe(serveBlog(web, { host: 'anchor.example', title: 'Anchor', topic: 'Chain', posts: 1 }).home)
  await app.desktop.chooseMenuItem('feedTable')
  const names = ui.dialog().getByRole('rowheader')
  await expect(names).toHaveText([/Harbour Log/, /Anchor/])
  await ui.button('Posts a week').click()
  await expect(names).toHaveText([/Anchor/, /Harbour Log/])
  await ui.dialog().getByRole('checkbox', { name: 'Anchor' }).check()
  await ui.button('Unsubscribe').click()
  await expect(names).toHaveText([/Harbour Log/])
})
