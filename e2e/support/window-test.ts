import { test as base } from './app'
import { type Window, windowOf } from './window'

export { expect } from './app'

/** Adds `ui`, and fails a test during which the window throws. */
export const test = base.extend<{ ui: Window }>({
  ui: async ({ app }, provide) => {
    const errors: Error[] = []
    app.page.on('pageerror', (error) => errors.push(error))
    await app.desktop.resize(1280, 800)
    await provide(windowOf(app))
    base.expect(errors).toEqual([])
  },
})
