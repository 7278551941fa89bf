import { serveBlog } from '../support/blog'
import { startScreenReader } from './screen-reader'
import { expect, test } from './session'

test('a screen reader hears each article that j opens, once, whichever pane has the focus', async ({
  session,
  web,
}) => {
  await session.startX11()
  const heard = await startScreenReader(session)
  const blog = serveBlog(web, { posts: 8 })
  const { page } = await session.launch()
  await expect.poll(heard).toContainEqual(expect.objectContaining({ kind: 'focus', role: 'entry' }))
  await session.run('xdotool', 'type', `${blog.home}\n`)
  await expect(page.getByRole('listbox')).toBeFocused()
  await expect(page.getByRole('option').first()).toBeVisible()

  const eventsNaming = (title: string) => heard().filter(({ name, text }) => `${name} ${text}`.includes(title))
  async function expectHeard(title: string, expected: object): Promise<void> {
    await session.run('xdotool', 'key', 'j')
    await expect(page.getByRole('article')).toContainText(`This is the text of ${title}.`)
    await expect.poll(() => eventsNaming(title)).toMatchObject([expected])
  }
  const row = (title: string) => ({
    kind: 'focus',
    role: 'list item',
    name: expect.stringContaining(`${title}, This is the text of ${title}.`),
  })

  await expectHeard('Note 8', row('Note 8'))
  await expectHeard('Note 7', row('Note 7'))
  await expectHeard('Note 6', row('Note 6'))

  await page.getByRole('tree').focus()
  await expectHeard('Note 5', row('Note 5'))
  await page.locator('[data-focus-target=article]').focus()
  await expectHeard('Note 4', { kind: 'live' })
  await expectHeard('Note 3', { kind: 'live' })
})
