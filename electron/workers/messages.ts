export interface JobRequest {
  name: string
  input: unknown[]
}

/** An error crosses threads without its own fields, so those that callers read are sent by name. */
export interface JobError {
  message: string
  stack?: string
  code?: string
  errcode?: number
}

export type JobResult = { output: unknown } | { error: JobError }
