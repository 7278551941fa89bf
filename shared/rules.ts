import * as v from 'valibot'

export const MAX_CONDITIONS = 20

const condition = {
  field: v.picklist(['title', 'author', 'text', 'category', 'link']),
  contains: v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(500)),
  /**
   * With 'words', `contains` is a comma-separated list of words and phrases, and any of them matches. With 'part', the
   * default, it is one string that may match inside a word. Both ignore case and accents.
   */
  match: v.optional(v.picklist(['words', 'part'])),
  not: v.optional(v.boolean()),
}

/** A rule's own `field` and `contains` are its first condition. */
export const ruleDraftSchema = v.object({
  ...condition,
  more: v.optional(v.pipe(v.array(v.object(condition)), v.maxLength(MAX_CONDITIONS - 1))),
  /** How many of the conditions must hold; 'all' if absent. */
  needs: v.optional(v.picklist(['all', 'any'])),
  scope: v.variant('kind', [
    v.object({ kind: v.literal('all') }),
    v.object({ kind: v.picklist(['feed', 'folder']), id: v.number() }),
    /** What was in a deleted folder. */
    v.object({ kind: v.literal('feeds'), ids: v.array(v.number()) }),
  ]),
  action: v.picklist(['hide', 'read', 'star', 'notify', 'tag']),
  /** The tag that the action 'tag' gives. */
  tagId: v.optional(v.number()),
})

export type RuleDraft = v.InferOutput<typeof ruleDraftSchema>
export type Rule = RuleDraft & {
  id: number
  /** Its scope before each merge of feeds that changed it, oldest first, for Undo. Editing the rule clears these. */
  beforeMerges?: { moveId: number; scope: RuleDraft['scope'] }[]
}
export type Condition = Pick<RuleDraft, keyof typeof condition>
export type Conditions = Condition & Pick<RuleDraft, 'more' | 'needs'>

export function conditionsOf({ field, contains, match, not, more = [] }: Conditions): [Condition, ...Condition[]] {
  return [{ field, contains, match, not }, ...more]
}
