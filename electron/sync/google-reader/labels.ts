import { allIds, FULL_PAGE } from '../backend/lists'
import type { Labels } from '../backend/model'
import { type Api, LABEL } from './api'
import { CLASH_SUFFIX, withoutClashSuffix } from './names'

export class FreshRssLabels implements Labels {
  private known: Awaited<ReturnType<Api['tags']>> | null = null

  constructor(private readonly api: Api) {}

  async list(): Promise<Map<string, string[]>> {
    this.known = await this.api.tags()
    const labelled = new Map<string, string[]>()
    for (const label of this.known.labels) {
      const ids = await allIds((from) => this.api.ids({ s: LABEL + label }, FULL_PAGE, from))
      const name = withoutClashSuffix(label)
      labelled.set(name, [...(labelled.get(name) ?? []), ...ids])
    }
    return labelled
  }

  async of(ids: string[]): Promise<Map<string, string[]>> {
    // FreshRSS lists the feed's category like a label, ahead of the real ones.
    return new Map((await this.api.items(ids)).map(({ id, labels }) => [id, labels.slice(1).map(withoutClashSuffix)]))
  }

  async set(ids: string[], name: string, on: boolean): Promise<void> {
    const { categories, labels } = (this.known ??= await this.api.tags())
    const existing = labels.filter((label) => withoutClashSuffix(label) === name)
    const spellings = existing.length > 0 ? existing : [categories.includes(name) ? name + CLASH_SUFFIX : name]
    for (const label of on ? spellings.slice(0, 1) : spellings) await this.api.editTag(ids, LABEL + label, on)
  }
}
