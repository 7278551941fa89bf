import type { Database } from './database'

/** Caches the responses of pages and candidate feeds, so that the next request for them can be conditional. */
export class Visits {
  constructor(private readonly database: Database) {}

  /** Returns the value passed to `put`. Its type belongs to sources/discovery/. */
  get(url: string): unknown {
    const [document] = this.database.column<string>('SELECT document FROM visits WHERE url = ?', [url])
    return document ? JSON.parse(document) : undefined
  }

  put(url: string, now: number, memory: object): void {
    this.database.run('INSERT OR REPLACE INTO visits VALUES (?, ?, ?)', [url, now, JSON.stringify(memory)])
  }

  forgetBefore(time: number): void {
    for (const url of this.database.column<string>('SELECT url FROM visits WHERE visited_at < ?', [time])) {
      this.database.run('DELETE FROM visits WHERE url = ?', [url])
    }
  }
}
