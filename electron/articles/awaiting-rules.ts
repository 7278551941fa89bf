import type { ArticleId } from '../../shared/model'
import type { Rule } from '../../shared/rules'
import { isQuiet } from '../storage/catalogue/folders'
import { titleOf } from '../storage/catalogue/feeds'
import type { Stores } from '../storage/stores'
import type { Announcement } from './ingest-model'
import { ruleCovers, textConditionsOf, verdictOf } from './rule-matching'

export interface AwaitingRulesNeeds extends Stores {
  announce(announcements: Announcement[]): void
}

/** Applies the text rules that were deferred until a new article's page was fetched. Each rule is applied once. */
export async function applyAwaitingRules(needs: AwaitingRulesNeeds, id: ArticleId): Promise<void> {
  const { catalogue, articles, textStore } = needs
  if (catalogue.rules.all().every((rule) => textConditionsOf(rule).length === 0)) return
  const awaiting = await articles.reads.rulesAwaiting(id)
  const [article] = awaiting.length > 0 ? await articles.reads.headersByIds([id]) : []
  const feed = article && catalogue.feeds.get(article.feedId)
  if (!feed) return
  const matching: Rule[] = []
  for (const rule of awaiting.flatMap((ruleId) => catalogue.rules.get(ruleId) ?? [])) {
    if (
      ruleCovers(catalogue, rule, feed.id) &&
      (await textStore.reads.matching([id], rule, { [id]: article.url })).length > 0
    )
      matching.push(rule)
  }
  // A rule, and its tag, may have been deleted during the awaits above.
  const { byRules, notifies } = verdictOf(matching.filter((rule) => catalogue.rules.get(rule.id)))
  await articles.writes.applyRuleEffects([{ id, byRules }])
  // A feed that notifies has announced the post already.
  if (notifies && !feed.notify && !isQuiet(catalogue, feed) && (await articles.reads.headersByIds([id]))[0]?.shown) {
    needs.announce([{ feedId: feed.id, feedTitle: titleOf(feed), articleId: id, title: article.title }])
  }
}
