export interface JobRequest {
  name: string
  input: unknown[]
  /** The size of the buffers that were moved to the thread with it. */
  movedBytes?: number
}

/** An error crosses threads without its own fields, so those that callers read are sent by name. */
export interface JobError {
  message: string
  stack?: string
  code?: string
  errcode?: number
}

export type JobResult = { output: unknown } | { error: JobError }
