import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { entryModule, launchChunk } from './scripts/build/main-bundle.mjs'
import { calls } from './shared/contract'

// The oldest Electron that Homing runs on, 41, has these versions.
const NODE = 'node24.14'
const CHROME = 'chrome146'

/** Everything is bundled, so the app ships without node_modules, and with these lists of what went into it. */
const bundled = { minify: true, emptyOutDir: true, license: { fileName: 'licences.json' } }

/** `JSON.parse` reads the messages faster than V8 compiles them as an object. */
const json = { stringify: true, namedExports: false }

/** V8 keeps a script's source, at two bytes a character unless all is Latin-1. */
const minify = { compress: true, mangle: true, codegen: { asciiOnly: true } }

/** Has V8 compile all of the page's first script at once, so that all is in its code cache. The hint must come first. */
const compileEagerly: Plugin = {
  name: 'compile-eagerly',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`
    },
  },
}

export default defineConfig({
  main: {
    // With a public folder, its files would be referred to in place and not copied into the build.
    publicDir: 'no-public-folder',
    plugins: [entryModule],
    json,
    build: {
      ...bundled,
      target: NODE,
      externalizeDeps: false,
      rolldownOptions: {
        input: { main: 'electron/main.ts' },
        external: [/^node:/],
        preserveEntrySignatures: 'allow-extension',
        output: {
          format: 'cjs',
          strict: true,
          minify,
          entryFileNames: '[name].cjs',
          // With no hash in its name, a file's entry in the code cache is replaced after an update, and not added to.
          chunkFileNames: 'chunks/[name].cjs',
          codeSplitting: {
            groups: [{ name: launchChunk, debugName: 'launch', includeDependenciesRecursively: false }],
          },
          // Stack traces in the log are of no use without names.
          keepNames: true,
        },
      },
    },
  },
  preload: {
    // The page waits for the preload script, which needs the calls' names and not their schemas.
    define: { CALL_NAMES: JSON.stringify(Object.keys(calls)) },
    build: {
      ...bundled,
      target: NODE,
      externalizeDeps: false,
      rolldownOptions: {
        input: { preload: 'electron/preload.ts' },
        // A sandboxed preload cannot be a module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react(), compileEagerly],
    json,
    build: {
      ...bundled,
      target: CHROME,
      chunkSizeWarningLimit: 600,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: 'renderer/index.html',
        // Each file is a request to the main process, so all that the first frame needs is in one.
        output: {
          minify,
          codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] },
        },
      },
    },
  },
})
