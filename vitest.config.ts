import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['{electron,renderer,shared}/**/*.test.{ts,tsx}'], testTimeout: 60_000 },
})
