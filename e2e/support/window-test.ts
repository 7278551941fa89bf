import { test as base } from './app'
import { type Window, windowOf } from './window'

export { expect } from './app'

/** Adds `ui`. A test that uses it gets a window of a fixed size, and fails if the page has an uncaught error. */
export const test = base.extend<{ ui: Window }>({
  ui: async ({ app }, provide) => {
    await app.desktop.resize(1280, 800)
    await provide(windowOf(app))
    base.expect(app.pageErrors).toEqual([])
  },
})
