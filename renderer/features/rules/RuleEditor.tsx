import { type ReactNode, useId, useMemo, useRef, useState } from 'react'
import { type Condition, conditionsOf, MAX_CONDITIONS, type Rule, type RuleDraft } from '../../../shared/rules'
import { t } from '../../../shared/translate'
import { DialogButtons } from '../../state/dialogs/DialogFrame'
import { useLibrary } from '../../state/library/store'
import { reader } from '../../state/reader'
import { offerUndo, showToast } from '../../state/toasts'
import { SelectField, TextField } from '../../ui/controls/Field'
import { Form, Problem, useOnUnmount, useWork } from '../../ui/controls/Form'
import { Segments } from '../../ui/controls/Segments'
import { SwitchSetting } from '../../ui/controls/Setting'
import { optionsFrom } from '../../ui/format/options'
import { ConditionFields } from './ConditionFields'
import { RulePreview } from './RulePreview'
import { scopeOptions } from './scopes'
import { create } from 'zustand'

interface Editing {
  rule?: Rule | undefined
  /** What had been typed when the editor was closed. */
  typed?: { draft: RuleDraft; tag: string }
}

/** A rule whose editor was closed without Save or Cancel. The Rules dialog reopens it next time. */
export const useUnfinishedRule = create<{ editing: Editing | null }>(() => ({ editing: null }))

const blankCondition: Condition = { field: 'title', contains: '', match: 'words' }
const blank: RuleDraft = { ...blankCondition, scope: { kind: 'all' }, action: 'hide' }

export function RuleEditor({ rule, typed, onDone }: Editing & { onDone: () => void }): ReactNode {
  const initial = typed?.draft ?? rule ?? blank
  const tags = useLibrary((library) => library.tags)
  const tagList = useId()
  const [rows, setRows] = useState(() => conditionsOf(initial).map((condition, key) => ({ condition, key })))
  const [needs, setNeeds] = useState(initial.needs ?? 'all')
  const [scope, setScope] = useState(initial.scope)
  const [action, setAction] = useState(initial.action)
  const [tag, setTag] = useState(typed?.tag ?? tags.find(({ id }) => id === initial.tagId)?.name ?? '')
  const [choseToApply, setApplyNow] = useState<boolean>()
  // Applying a rule again would overwrite the marks that the user has made since. Hiding changes no mark.
  const applyNow = choseToApply ?? (!rule || action === 'hide')
  const scopes = useMemo(() => scopeOptions(initial.scope), [initial])
  const { problem, run } = useWork()
  // Existing articles never cause notifications.
  const canApplyNow = action !== 'notify'

  const draft = useMemo((): RuleDraft | null => {
    const [first, ...more] = rows.map(({ condition }) => condition).filter(({ contains }) => contains.trim())
    return first ? { ...first, ...(more.length > 0 && { more, needs }), scope, action } : null
  }, [rows, needs, scope, action])

  const [atFirst] = useState(JSON.stringify([draft, tag]))
  const isDone = useRef(false)
  const finish = (): void => {
    isDone.current = true
    onDone()
  }
  useOnUnmount(() => {
    const isKept = !isDone.current && draft && (typed || JSON.stringify([draft, tag]) !== atFirst)
    useUnfinishedRule.setState({ editing: isKept ? { rule, typed: { draft, tag } } : null })
    if (isKept) showToast(t('rules.unfinished'))
  })

  const save = async (ready: RuleDraft): Promise<void> => {
    const tagId = action === 'tag' ? (await reader.createTag({ name: tag })).id : undefined
    const { applied } = await reader.saveRule({
      id: rule?.id,
      rule: { ...ready, tagId },
      applyNow: canApplyNow && applyNow,
    })
    if (applied) offerUndo(t('rules.applied', { count: applied.count }), () => reader.undo({ undoId: applied.undoId }))
    finish()
  }
  const addRow = (): void => setRows([...rows, { condition: blankCondition, key: (rows.at(-1)?.key ?? 0) + 1 }])

  return (
    <Form
      onSubmit={() => {
        if (draft) run(() => save(draft))
      }}
    >
      <div className="rule-conditions">
        {rows.length > 1 && (
          <Segments
            label={t('rules.needs')}
            options={optionsFrom(['all', 'any'], (each) => t(`rules.needed.${each}`))}
            value={needs}
            onChange={setNeeds}
          />
        )}
        {rows.map(({ condition, key }, index) => (
          <ConditionFields
            key={key}
            condition={condition}
            place={index + 1}
            takesFocus={index === 0 || condition === blankCondition}
            onChange={(changed) => setRows(rows.with(index, { condition: changed, key }))}
            onRemove={rows.length > 1 ? () => setRows(rows.toSpliced(index, 1)) : undefined}
          />
        ))}
        {rows.some(({ condition }) => condition.match === 'words') && <p className="hint">{t('rules.wordsHint')}</p>}
        {rows.length < MAX_CONDITIONS && (
          <button type="button" className="link-button" onClick={addRow}>
            {t('rules.addCondition')}
          </button>
        )}
      </div>
      <div className="field-pair">
        <SelectField label={t('rules.scope')} options={scopes} value={scope} onChange={setScope} />
        <SelectField
          label={t('rules.action')}
          options={optionsFrom(['hide', 'read', 'star', 'tag', 'notify'], (each) => t(`rules.actions.${each}`))}
          value={action}
          onChange={setAction}
        />
      </div>
      {action === 'tag' && (
        <TextField label={t('rules.tag')} list={tagList} maxLength={500} value={tag} onChange={setTag} />
      )}
      <datalist id={tagList}>
        {tags.map(({ id, name }) => (
          <option key={id}>{name}</option>
        ))}
      </datalist>
      <RulePreview rule={draft} />
      {canApplyNow && <SwitchSetting label={t('rules.applyNow')} value={applyNow} onChange={setApplyNow} />}
      <Problem>{problem}</Problem>
      <DialogButtons
        action={t('rules.save')}
        disabled={!draft || (action === 'tag' && !tag.trim())}
        onCancel={finish}
      />
    </Form>
  )
}
