import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

/** The packages that loading `entry` loads, leaving out those behind `import()`, types and workers. */
function packagesLoadedBy(entry: string) {
  const [files, packages] = [new Set([entry]), new Set<string>()]
  for (const file of files) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(
      /^(?:import|export) (?!type )(?:[^'=(]*from )?'([^'?]+)'/gm,
    )) {
      if (name.endsWith('.json')) continue
      if (name.startsWith('.')) files.add(`${join(dirname(file), name)}.ts`)
      else if (!name.startsWith('node:') || name === 'node:sqlite') packages.add(name)
    }
  }
  return [...packages].toSorted()
}

test('main.ts loads none of the engine’s packages, so that the window opens first', () => {
  expect(packagesLoadedBy(join(import.meta.dirname, 'main.ts'))).toEqual([
    'electron',
    'intl-messageformat',
    'ipaddr.js',
    'valibot',
  ])
})

test('a launch loads no parser: those are for workers, or are imported when first needed', () => {
  expect(packagesLoadedBy(join(import.meta.dirname, 'shell/services.ts'))).toEqual([
    'async-mutex',
    'electron',
    'intl-messageformat',
    'ipaddr.js',
    'p-limit',
    'punycode/punycode.js',
    'robots-parser',
    'sql.js',
    'valibot',
  ])
})
