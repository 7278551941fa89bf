import type { FeedId } from '../../shared/model'
import { type Condition, conditionsOf, type Rule, type RuleDraft } from '../../shared/rules'
import type { ContentWithoutMarkup } from '../storage/text-store/model'
import type { RuleEffects } from '../storage/articles/rule-work'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { isWithin } from '../storage/catalogue/folders'
import { lazyFields, matcherFor } from '../text/conditions'
import { unpack } from '../text/packed-text'

export function ruleCovers(catalogue: Catalogue, { scope }: RuleDraft, feedId: FeedId): boolean {
  if (scope.kind === 'all') return true
  if (scope.kind === 'feeds') return scope.ids.includes(feedId)
  if (scope.kind === 'feed') return scope.id === feedId
  return isWithin(catalogue, catalogue.feeds.get(feedId)?.folderId ?? null, scope.id)
}

export const textConditionsOf = (rule: RuleDraft): Condition[] =>
  conditionsOf(rule).filter(({ field }) => field === 'text')

export interface Verdict {
  byRules: RuleEffects
  notifies: boolean
}

export function verdictOf(matching: Rule[], awaiting: Rule[] = []): Verdict {
  const doing = (action: Rule['action']): Rule[] => matching.filter((rule) => rule.action === action)
  const byRules = {
    read: doing('read').length > 0,
    starred: doing('star').length > 0,
    tagIds: doing('tag').flatMap(({ tagId }) => tagId ?? []),
    hiddenBy: doing('hide').map(({ id }) => id),
    awaiting: awaiting.map(({ id }) => id),
  }
  return { byRules, notifies: doing('notify').length > 0 }
}

export const isKeptBy = ({ starred, tagIds }: RuleEffects): boolean => starred || tagIds.length > 0

function valuesOf(content: ContentWithoutMarkup, url: string | null, field: Condition['field']): string[] {
  if (field === 'link') return [url ?? '']
  if (field === 'category') return content.categories
  return [field === 'text' ? unpack(content.text.text) : content[field]]
}

/**
 * Returns a function that applies the rules to a new article. If the article's page will be fetched, a text rule is
 * deferred until then, unless the excerpt already matches. A negated condition is always deferred, since a word that
 * the excerpt lacks may still be in the post.
 */
export function judgeBy(
  rules: Rule[],
): (content: ContentWithoutMarkup, post: { url: string | null; isNews: boolean; getsPage: boolean }) => Verdict {
  const judged = rules.map((rule) => ({ rule, matches: matcherFor(rule), onText: textConditionsOf(rule) }))
  return (content, { url, isNews, getsPage }) => {
    const fields = lazyFields((field) => valuesOf(content, url, field))
    const matching: Rule[] = []
    const awaiting: Rule[] = []
    for (const { rule, matches, onText } of judged) {
      if (rule.action === 'notify' && !isNews) continue
      const mayWait = getsPage && onText.length > 0
      if (!(mayWait && onText.some(({ not }) => not)) && matches(fields)) matching.push(rule)
      else if (mayWait) awaiting.push(rule)
    }
    return verdictOf(matching, awaiting)
  }
}
