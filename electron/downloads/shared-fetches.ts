import type { HttpClient } from '../http/http-client'
import type { RequestOptions } from '../http/model'

/** Makes one request when the queue and the reader want the same thing at once, at the reader's priority. */
export class SharedFetches<Key, Result> {
  private readonly begun = new Map<Key, { options: RequestOptions; result: Promise<Result> }>()

  constructor(private readonly http: Pick<HttpClient, 'queue'>) {}

  run(key: Key, options: RequestOptions, fetch: (options: RequestOptions) => Promise<Result>): Promise<Result> {
    const begun = this.begun.get(key)
    if (begun && options.priority === 'user') {
      begun.options.priority = 'user'
      this.http.queue.advance()
    }
    if (begun) return begun.result
    const own = { ...options }
    const result = fetch(own).finally(() => this.begun.delete(key))
    this.begun.set(key, { options: own, result })
    return result
  }
}
