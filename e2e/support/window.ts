import { expect, type Locator } from '@playwright/test'
import type { App } from './app'

/** A row's accessible name is a comma-separated list, with its marks before its title. */
const titled = (name: string): RegExp =>
  new RegExp(`^(Unread, )?(Starred, )?${name.replaceAll(/[.*+?^$()[\]{}|\\]/g, '\\$&')}(,|$)`)

/** The text of each range that has the style `::highlight(name)`. */
export const painted = (app: App, name: string): Promise<string[]> =>
  app.page.evaluate(
    (key) =>
      [...(CSS.highlights.get(key) ?? [])].map(({ startContainer, startOffset, endContainer, endOffset }) => {
        const range = new Range()
        range.setStart(startContainer, startOffset)
        range.setEnd(endContainer, endOffset)
        return range.toString()
      }),
    name,
  )

/** The parts of the window, by the roles and names that a person finds them by. The locators still work after a restart. */
export function windowOf(app: App) {
  const list = () => app.page.getByRole('listbox', { name: 'Articles' })
  const article = () => app.page.getByRole('document', { name: 'Article text' })
  const messages = () => app.page.getByRole('region', { name: 'Messages' })
  const player = () => app.page.getByRole('region', { name: 'Player' })
  const media = () => player().locator('video')
  const secondsPlayed = () => media().evaluate((element: HTMLMediaElement) => element.currentTime)
  return {
    tree: () => app.page.getByRole('tree'),
    /** A row of the sidebar: a view, a feed, a folder, a tag or a saved search. */
    place: (name: string) => app.page.getByRole('treeitem', { name: titled(name) }),
    list,
    rows: () => list().getByRole('option'),
    row: (title: string) => list().getByRole('option', { name: titled(title) }),
    article,
    title: () => article().getByRole('heading').first(),
    dialog: (name?: string) => app.page.getByRole('dialog', { name }),
    button: (name: string) => app.page.getByRole('button', { name, exact: true }),
    notice: () => app.page.getByRole('region', { name: 'Feed moved' }),
    messages,
    player,
    media,
    secondsPlayed,
    expectPlaying: async () => expect.poll(secondsPlayed).toBeGreaterThan((await secondsPlayed()) + 0.2),
    undo: () => messages().getByRole('button', { name: 'Undo' }).last().click(),
    press: (key: string) => app.page.keyboard.press(key),
    type: (text: string) => app.page.keyboard.type(text),
    async chooseFromMenu(on: Locator, item: string) {
      await on.click({ button: 'right' })
      await app.page.getByRole('menuitem', { name: item, exact: true }).click()
    },
    async openSettings(tab: string) {
      await app.page.getByRole('button', { name: 'Settings' }).click()
      await app.page.getByRole('tab', { name: tab }).click()
    },
    async closeDialog() {
      await app.page.keyboard.press('Escape')
      await expect(app.page.getByRole('dialog')).toBeHidden()
    },
  }
}

export type Window = ReturnType<typeof windowOf>
