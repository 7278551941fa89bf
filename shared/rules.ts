import * as v from 'valibot'

/** A rule acts on articles whose `field` holds `contains`, without regard to case or accents. */
export const ruleDraftSchema = v.object({
  field: v.picklist(['title', 'author', 'text', 'category']),
  contains: v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(500)),
  scope: v.variant('kind', [
    v.object({ kind: v.literal('all') }),
    v.object({ kind: v.picklist(['feed', 'folder']), id: v.number() }),
  ]),
  action: v.picklist(['hide', 'read', 'star', 'notify']),
})

export type RuleDraft = v.InferOutput<typeof ruleDraftSchema>
export type Rule = RuleDraft & { id: number }
