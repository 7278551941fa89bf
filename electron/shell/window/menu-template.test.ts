import type { MenuItemConstructorOptions as Item } from 'electron'
import { expect, test } from 'vitest'
import { commands } from '../../../shared/commands'
import { menuTemplate } from './menu-template'

const commandItems = (isMac: boolean): Item[] =>
  menuTemplate(isMac, () => {})
    .flatMap((menu) => (menu.submenu as Item[] | undefined) ?? [])
    .filter((item) => item.id)

const keysOf = (isMac: boolean) => Object.fromEntries(commandItems(isMac).map((item) => [item.id, item.accelerator]))

test.each([true, false])('every command is in the menus once (macOS: %s)', (isMac) => {
  const ids = commandItems(isMac).map((item) => item.id!)
  expect(ids.toSorted()).toEqual(Object.keys(commands).toSorted())
})

test('menus show the keys, but leave acting on them to the window', () => {
  expect(keysOf(false)).toMatchObject({ nextArticle: 'J', markAllRead: 'Shift+A', newFolder: 'CmdOrCtrl+Shift+N' })
  expect(commandItems(false).filter((item) => item.registerAccelerator !== false)).toEqual([])
})

test('on macOS, menus show no key that could be typed into a field', () => {
  expect(keysOf(true)).toMatchObject({ nextArticle: undefined, remove: undefined, addFeed: 'CmdOrCtrl+N' })
})

test.each([
  [false, { triggeredByAccelerator: true }, 'menu'],
  [true, { triggeredByAccelerator: true, metaKey: false }, 'menu'],
  [true, { triggeredByAccelerator: true, metaKey: true }, 'key'],
])('choosing an item with Enter is told apart from pressing its shortcut (macOS: %s, %o)', (isMac, event, expected) => {
  const chosen: string[] = []
  const items = menuTemplate(isMac, (_, how) => chosen.push(how)).flatMap((menu) => menu.submenu ?? [])
  items.find((item) => item.id === 'addFeed').click(null, null, event)
  expect(chosen).toEqual([expected])
})
