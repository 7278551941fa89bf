/** The same functions, run on another thread. */
export type Remote<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (...input: infer Input) => infer Output
    ? (...input: Input) => Promise<Awaited<Output>>
    : never
}

const transfers = new WeakMap<object, ArrayBuffer[]>()

/** Marks a job's argument or result so that these buffers in it are moved, not copied. The sender cannot use them again. */
export function withBuffersMoved<Value extends object>(value: Value, ...buffers: ArrayBuffer[]): Value {
  transfers.set(value, buffers)
  return value
}

export const withBytesMoved = <Input extends { bytes: Uint8Array }>(input: Input): Input =>
  withBuffersMoved({ ...input }, input.bytes.buffer as ArrayBuffer)

export const transferListOf = (values: unknown[]): ArrayBuffer[] =>
  values.flatMap((each) => transfers.get(each as object) ?? [])

/** Returns a proxy that turns `proxy.name(...input)` into `call('name', input)`. */
export function callsByName<Jobs>(call: (name: string, input: unknown[]) => unknown): Jobs {
  const job =
    (name: string) =>
    (...input: unknown[]) =>
      call(name, input)
  // `await` would treat a proxy that has a `then` method as a promise.
  return new Proxy({}, { get: (_, name: string) => (name === 'then' ? undefined : job(name)) }) as Jobs
}

export interface JobRequest {
  name: string
  input: unknown[]
  /** The size of the buffers that were moved to the thread with it. */
  movedBytes?: number
}

/** Structured cloning drops an error's custom fields, so the ones that callers read are sent explicitly. */
export interface JobError {
  message: string
  stack?: string
  code?: string
  errcode?: number
}

export type JobResult = { output: unknown } | { error: JobError }
