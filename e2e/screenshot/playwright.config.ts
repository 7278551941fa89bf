// Makes docs/screenshot.png:
//
//   npm run build && npx playwright test -c e2e/screenshot
import { resolve } from 'node:path'
import { defineConfig } from '@playwright/test'
import tests from '../../playwright.config'

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: 'take.ts',
  globalSetup: '../support/global-setup.ts',
  outputDir: resolve(tests.outputDir!),
})
