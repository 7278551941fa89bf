import type { Database } from './database'

/** What pages and candidate feeds last said, so that the next request for them can be conditional. */
export class Visits<Memory> {
  constructor(private readonly database: Database) {}

  get(url: string): Memory | undefined {
    const [document] = this.database.column<string>('SELECT document FROM visits WHERE url = ?', [url])
    return document ? (JSON.parse(document) as Memory) : undefined
  }

  put(url: string, now: number, memory: Memory): void {
    this.database.run('INSERT OR REPLACE INTO visits VALUES (?, ?, ?)', [url, now, JSON.stringify(memory)])
  }

  forgetBefore(time: number): void {
    for (const url of this.database.column<string>('SELECT url FROM visits WHERE visited_at < ?', [time])) {
      this.database.run('DELETE FROM visits WHERE url = ?', [url])
    }
  }
}
