// How the main process and its workers are cut into files. Both choices shorten a launch.

/**
 * The bundle is CommonJS, which Node loads faster than modules. But only a module's top-level `await` can keep Electron
 * from getting ready, which without a display would end it, so a module of three lines is the entry point.
 */
export const entryModule = {
  name: 'entry-module',
  generateBundle() {
    const source = `import { createRequire } from 'node:module'
const require = createRequire(import.meta.url)
await require('./main.cjs').launched
`
    this.emitFile({ type: 'asset', fileName: 'main.js', source })
  },
}

/** The two steps in which the main thread loads its code: before the window opens, and while its page draws. */
const STEPS = { window: /electron[\\/]main\.ts$/, services: /electron[\\/]shell[\\/]services\.ts$/ }
const WORKER = /([\w-]+)\.worker\.ts$/

/** The module, and all that import it, directly or not. */
function usersOf(id, importersOf) {
  const users = new Set([id])
  for (const user of users) for (const importer of importersOf(user)) users.add(importer)
  return [...users]
}

/**
 * Left alone, the bundler makes a file for each set of modules that lazy imports share, and a launch reads some fifty.
 * This joins the modules of each step, keeping apart only those that workers use, so that no worker loads the rest.
 */
export function launchChunk(id, graph) {
  const info = (each) => graph.getModuleInfo(each)
  const eager = usersOf(id, (each) => info(each).importers)
  const step = Object.keys(STEPS).find((name) => eager.some((user) => STEPS[name].test(user)))
  if (!step) return null
  const all = usersOf(id, (each) => [...info(each).importers, ...info(each).dynamicImporters])
  const workers = all.flatMap((user) => WORKER.exec(user)?.[1] ?? [])
  return [step, ...workers.toSorted()].join('-')
}
