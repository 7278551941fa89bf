import { collectGarbageIfGrown, shrinkHeap } from '../runtime/garbage'
import type { RequestOptions } from './model'
import type { ReplyBody } from './reply-body'

const MEGABYTE = 1024 * 1024
/** A reply no larger than this stays in memory, and never waits. */
const SMALL_BYTES = MEGABYTE / 2
/** Larger replies go to disk as they arrive, while more than this much of them is in memory. */
const MAX_BUFFERED_BYTES = 4 * MEGABYTE
/** Parsing and storing take several times a document's size, so only this much is worked on at once. */
const WORKING_BYTES = 8 * MEGABYTE

/** One reply's share of the budget. */
export interface Intake {
  /** Whether what has arrived of the body should be moved to disk. */
  shouldSpill(body: ReplyBody): boolean
  /** Resolves when there is room to read a finished body into memory. */
  awaitRoom(body: ReplyBody): Promise<void>
  end(): void
}

interface Waiter {
  bytes: number
  start: () => void
}

/** A single document that is larger than the limit is worked on alone. */
const fits = (used: number, { bytes }: Waiter): boolean => used === 0 || used + bytes <= WORKING_BYTES

/** Bounds the memory of large replies, from their first byte until they are stored. */
export class BodyBudget {
  /** Bytes that have been fetched, and are not yet stored. */
  backlog = 0
  /** Bytes of large replies that have been fetched and are in memory. */
  private loaded = 0
  /** The part of `loaded` that is being parsed or stored. */
  private working = 0
  private readonly arriving = new Set<ReplyBody>()
  private readonly waitingOnDisk = new Set<Waiter>()
  private readonly waitingInMemory = new Set<Waiter>()

  constructor(private readonly onRoom: () => void) {}

  open(requestOptions: RequestOptions): Intake {
    let release: (() => void) | undefined
    return {
      shouldSpill: (body) => {
        if (body.length <= SMALL_BYTES || requestOptions.priority === 'user') return false
        this.arriving.add(body)
        release = () => this.arriving.delete(body)
        return body.bytesOnDisk > 0 || this.bufferedBytes() > MAX_BUFFERED_BYTES
      },
      awaitRoom: (body) =>
        new Promise((start) => {
          release?.()
          if (body.bytesOnDisk === 0 || requestOptions.priority === 'user') start()
          else release = this.queueForLoading({ bytes: body.length, start })
        }),
      end: () => release?.(),
    }
  }

  /** Runs `work` on a fetched document once there is room for it. */
  async whenMemoryAllows<Result>(bytes: number, work: () => Promise<Result>, isUrgent: boolean): Promise<Result> {
    const share = bytes > SMALL_BYTES ? bytes : 0
    this.backlog += bytes
    this.loaded += share
    if (isUrgent || share === 0) this.working += share
    else {
      await new Promise<void>((start) => {
        this.waitingInMemory.add({ bytes, start })
        this.advance()
      })
    }
    try {
      return await work()
    } finally {
      this.working -= share
      this.loaded -= share
      this.backlog -= bytes
      // The next document waits until nothing refers to this one, and its memory has been freed.
      if (share > 0) setImmediate(() => this.advanceAfterCollecting(share))
      this.onRoom()
    }
  }

  /** Returns the function that gives up the place in the queue, or the room that it led to. */
  private queueForLoading(waiter: Waiter): () => void {
    this.backlog += waiter.bytes
    this.waitingOnDisk.add(waiter)
    this.advance()
    return () => {
      const wasLoaded = !this.waitingOnDisk.delete(waiter)
      // By then the caller has passed the bytes to `whenMemoryAllows`, which counts them itself.
      setImmediate(() => {
        this.backlog -= waiter.bytes
        if (wasLoaded) this.loaded -= waiter.bytes
        this.advance()
        this.onRoom()
      })
    }
  }

  private bufferedBytes(): number {
    return this.arriving.values().reduce((sum, { length, bytesOnDisk }) => sum + length - bytesOnDisk, this.loaded)
  }

  private advanceAfterCollecting(freedBytes: number): void {
    if (freedBytes > MAX_BUFFERED_BYTES) shrinkHeap()
    else collectGarbageIfGrown()
    this.advance()
  }

  private advance(): void {
    for (const waiter of this.waitingInMemory) {
      if (!fits(this.working, waiter)) break
      this.working += waiter.bytes
      this.waitingInMemory.delete(waiter)
      waiter.start()
    }
    for (const waiter of this.waitingOnDisk) {
      if (!fits(this.loaded, waiter)) break
      this.loaded += waiter.bytes
      this.waitingOnDisk.delete(waiter)
      waiter.start()
    }
  }
}
