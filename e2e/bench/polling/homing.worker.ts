import { parentPort, workerData } from 'node:worker_threads'
import { pollWithHoming, type Simulation } from './pollers'
import { skipFsync } from './skip-fsync'

const { simulation, withLists } = workerData as { simulation: Simulation; withLists: boolean }
await skipFsync()
// oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread's port has no origin
parentPort?.postMessage(await pollWithHoming(simulation, withLists))
