import { expect, test } from 'vitest'
import { launchChunk } from './main-bundle.mjs'

const IMPORTERS = {
  'electron/main.ts': {},
  'electron/shell/services.ts': { lazy: ['electron/main.ts'] },
  'reading.worker.ts': {},
  'menus.ts': { eager: ['electron/main.ts', 'electron/shell/services.ts'] },
  'engine.ts': { eager: ['electron/shell/services.ts', 'ingest.ts'] },
  'ingest.ts': { eager: ['engine.ts'] },
  'export.ts': { lazy: ['engine.ts'] },
  'extractor.ts': { lazy: ['reading.worker.ts'] },
  'words.ts': { eager: ['ingest.ts', 'extractor.ts'] },
}

const chunkOf = (id) =>
  launchChunk(id, {
    getModuleInfo: (each) => ({ importers: IMPORTERS[each].eager ?? [], dynamicImporters: IMPORTERS[each].lazy ?? [] }),
  })

test('a module goes with the first step of the launch that loads it, and one that none loads is left alone', () => {
  expect(['menus.ts', 'ingest.ts', 'export.ts', 'extractor.ts'].map(chunkOf)).toEqual([
    'window',
    'services',
    null,
    null,
  ])
})

test('a module that a worker may load, even lazily, is kept apart from those that need Electron', () => {
  expect(chunkOf('words.ts')).toBe('services-reading')
})
