import { globSync, readFileSync } from 'node:fs'
import { defineConfig } from 'vitest/config'
import { keepTemporaryFilesInMemory } from './scripts/setup/temporary-folder.mjs'

keepTemporaryFilesInMemory()

/** As in the build, importing `file?asset` gives the file's path. */
const assetPaths = {
  name: 'asset-paths',
  enforce: 'pre' as const,
  load: (id: string) => (id.endsWith('?asset') ? `export default ${JSON.stringify(id.replace('?asset', ''))}` : null),
}

const files = globSync(['{electron,renderer,shared}/**/*.test.{ts,tsx}', 'scripts/**/*.test.mjs']).map((file) =>
  file.replaceAll('\\', '/'),
)

/**
 * Loading the engine takes longer than most files' tests, so files share their modules. One that mocks or reloads
 * modules, as renderer/testing/store-test.ts does, gets a process of its own.
 */
const needsOwnModules = (file: string): boolean =>
  /vi\.(mock|doMock|resetModules)\(|testing\/store-test/.test(readFileSync(file, 'utf8'))

export default defineConfig({
  plugins: [assetPaths],
  test: {
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
    // The tests on a real sync server share its one account.
    fileParallelism: !process.env.SYNC_URL,
    testTimeout: 60_000,
    setupFiles: 'electron/testing/setup.ts',
    execArgv: ['--disable-warning=ExperimentalWarning'],
    server: { deps: { inline: [/\?asset$/] } },
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: files.filter((file) => !needsOwnModules(file)), isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: files.filter(needsOwnModules) } },
    ],
  },
})
