import { execFileSync } from 'node:child_process'
import { expect, test } from './support/app'

const xdotool = (...args: string[]): void => void execFileSync('xdotool', args)

test('an item of the native menu is chosen by real key presses', async ({ app }) => {
  test.skip(process.platform !== 'linux' || Boolean(process.env.WAYLAND_DISPLAY), 'xdotool needs X11.')
  const id = await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0]!.getNativeWindowHandle().readUInt32LE(),
  )
  await expect(app.page.getByRole('textbox')).toBeVisible()
  // A virtual display has no window manager to give the focus.
  xdotool('windowfocus', '--sync', String(id))
  await expect
    .poll(() => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getFocusedWindow() !== null))
    .toBe(true)
  // Nothing signals that a native menu has opened, so the keys are retried until its item opens a dialog.
  await expect(async () => {
    xdotool('key', '--delay', '400', 'Escape', 'Escape', 'alt', 'Down', 'Down', 'Return')
    await expect(app.page.getByRole('dialog')).toBeVisible({ timeout: 3000 })
  }).toPass({ timeout: 30_000 })
})
