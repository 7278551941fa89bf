/** The same functions, run on another thread. */
export type Remote<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (...input: infer Input) => infer Output
    ? (...input: Input) => Promise<Awaited<Output>>
    : never
}

const transfers = new WeakMap<object, ArrayBuffer>()

/** Marks a job's argument so that its bytes are moved to the thread, not copied. The caller must not use them again. */
export function withBytesMoved<Input extends { bytes: Uint8Array }>(input: Input): Input {
  const marked = { ...input }
  transfers.set(marked, input.bytes.buffer as ArrayBuffer)
  return marked
}

export const transferListOf = (input: unknown[]): ArrayBuffer[] =>
  input.flatMap((each) => transfers.get(each as object) ?? [])

/** An object on which every name is a function that calls `call` with that name. */
export function callsByName<Jobs>(call: (name: string, input: unknown[]) => unknown): Jobs {
  const job =
    (name: string) =>
    (...input: unknown[]) =>
      call(name, input)
  // With a `then`, the proxy would pass for a promise.
  return new Proxy({}, { get: (_, name: string) => (name === 'then' ? undefined : job(name)) }) as Jobs
}
