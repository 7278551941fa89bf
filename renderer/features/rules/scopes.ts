import type { RuleDraft } from '../../../shared/rules'
import { t } from '../../../shared/translate'
import { flatten } from '../../state/library/outline'
import { nameOf } from '../../state/library/places'
import { useLibrary } from '../../state/library/store'
import type { Option } from '../../ui/format/options'

type RuleScope = RuleDraft['scope']

/** `undefined` if the rule's feeds or folder no longer exist. */
export function scopeName(scope: RuleScope): string | undefined {
  if (scope.kind === 'all') return t('rules.everywhere')
  if (scope.kind !== 'feeds') return nameOf(scope)
  const left = scope.ids.filter((id) => useLibrary.getState().feeds.has(id))
  return left.length > 0 ? t('rules.formerFolder', { count: left.length }) : undefined
}

const keyOf = (scope: RuleScope): string => ('id' in scope ? `${scope.kind} ${scope.id}` : scope.kind)

/** All feeds, then the sidebar's tree. The rule's own scope is among them even if that feed has gone. */
export function scopeOptions(own: RuleScope): Option<RuleScope>[] {
  const { outline, folders } = useLibrary.getState()
  const options: Option<RuleScope>[] = [
    { value: { kind: 'all' }, label: t('rules.everywhere') },
    ...flatten(outline, folders).map(({ place, name, level }) => ({
      value: place,
      label: '\u2003'.repeat(level - 1) + name,
    })),
  ]
  const listed = options.find(({ value }) => keyOf(value) === keyOf(own))
  return listed
    ? options.with(options.indexOf(listed), { ...listed, value: own })
    : [...options, { value: own, label: scopeName(own) ?? t('rules.gone') }]
}
