import './rules.css'
import { ListChecks, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { conditionsOf, type Rule } from '../../../shared/rules'
import { t } from '../../../shared/translate'
import { DialogFrame } from '../../state/dialogs/DialogFrame'
import { useLibrary } from '../../state/library/store'
import { reader } from '../../state/reader'
import { attempt, offerUndo } from '../../state/toasts'
import { useReply } from '../../state/use-reply'
import { EmptyState } from '../../ui/controls/EmptyState'
import { IconButton } from '../../ui/controls/IconButton'
import { Problem } from '../../ui/controls/Form'
import { testOf } from './ConditionFields'
import { RuleEditor, useUnfinishedRule } from './RuleEditor'
import { scopeName } from './scopes'

const listRules = (): Promise<Rule[]> => reader.listRules()

async function deleteRule({ id }: Rule): Promise<void> {
  const { undoId } = await reader.deleteRule({ id })
  offerUndo(t('rules.deleted'), () => reader.undo({ undoId }))
}

function RuleRow({ rule, onEdit }: { rule: Rule; onEdit: () => void }): ReactNode {
  const scope = scopeName(rule.scope)
  const tag = useLibrary(({ tags }) => tags.find(({ id }) => id === rule.tagId)?.name)
  const effect = rule.action === 'tag' && tag ? t('rules.tagsWith', { tag }) : t(`rules.actions.${rule.action}`)
  return (
    <li className="rule">
      <div>
        {conditionsOf(rule).map((condition, index) => (
          <p key={`${index} ${condition.contains}`} className="address">
            {index > 0 && <span className="muted">{t(`rules.joints.${rule.needs ?? 'all'}`)} </span>}
            {t(`rules.condition.${condition.field}.${testOf(condition)}`, { words: condition.contains })}
          </p>
        ))}
        <p className="hint">{[effect, scope].filter(Boolean).join(' · ')}</p>
        {!scope && <p className="hint rule-off">{t('rules.off')}</p>}
      </div>
      <IconButton icon={Pencil} label={t('rules.edit')} onClick={onEdit} />
      <IconButton icon={Trash2} label={t('rules.delete')} onClick={() => attempt(deleteRule(rule))} />
    </li>
  )
}

export function RulesDialog(): ReactNode {
  const { value: rules, problem } = useReply(listRules, 'rules')
  const [editing, setEditing] = useState(useUnfinishedRule.getState().editing)
  if (editing) {
    return (
      <DialogFrame title={editing.rule ? t('rules.edit') : t('rules.add')} size="medium">
        <RuleEditor {...editing} onDone={() => setEditing(null)} />
      </DialogFrame>
    )
  }
  return (
    <DialogFrame title={t('rules.title')} size="medium">
      <div className="rules stack">
        <Problem>{problem}</Problem>
        {rules?.length === 0 ? (
          <EmptyState icon={ListChecks} title={t('rules.none')} text={t('rules.noneText')} />
        ) : (
          <ul className="plain-list divided">
            {rules?.map((rule) => (
              <RuleRow key={rule.id} rule={rule} onEdit={() => setEditing({ rule })} />
            ))}
          </ul>
        )}
        <div className="buttons trailing">
          <button className="button primary" autoFocus onClick={() => setEditing({})}>
            {t('rules.add')}
          </button>
        </div>
      </div>
    </DialogFrame>
  )
}
