import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react'
import type { Choice } from './choices'
import { DialogFrame } from './DialogFrame'
import { closeDialog } from './store'

const MAX_SHOWN = 60

function pick(choice: Choice): void {
  closeDialog()
  choice.choose()
}

interface Props {
  title: string
  hint: string
  whenEmpty: string
  find: (words: string) => Choice[]
}

/** A dialog in which typing narrows a list, and Enter picks from it. */
export function Picker({ title, hint, whenEmpty, find }: Props): ReactNode {
  const id = useId()
  const [words, setWords] = useState('')
  const [active, setActive] = useState(0)
  const choices = find(words.trim()).slice(0, MAX_SHOWN)
  const chosen = choices[active]
  const activeId = chosen && `${id}-${chosen.key}`

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' })
  }, [activeId])

  const handleKey = (event: KeyboardEvent): void => {
    if (!chosen) return
    if (event.key === 'ArrowDown') setActive((active + 1) % choices.length)
    else if (event.key === 'ArrowUp') setActive((active + choices.length - 1) % choices.length)
    else if (event.key === 'Enter') pick(chosen)
    else return
    event.preventDefault()
  }
  return (
    <DialogFrame title={title} size="picker">
      <input
        className="picker-input"
        role="combobox"
        aria-label={hint}
        aria-controls={id}
        aria-expanded={choices.length > 0}
        aria-autocomplete="list"
        aria-activedescendant={activeId}
        placeholder={hint}
        spellCheck={false}
        value={words}
        onKeyDown={handleKey}
        onChange={(event) => {
          setWords(event.target.value)
          setActive(0)
        }}
      />
      <div id={id} className="picker-list" role="listbox" aria-label={title} hidden={choices.length === 0}>
        {choices.map((choice, index) => (
          <div
            key={choice.key}
            id={`${id}-${choice.key}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => setActive(index)}
            onPointerUp={({ button }) => button === 0 && pick(choice)}
          >
            <span className="one-line" title={choice.label}>
              {choice.label}
            </span>
            <span className="picker-note">{choice.note}</span>
          </div>
        ))}
      </div>
      {choices.length === 0 && (
        <p className="picker-empty" role="status">
          {whenEmpty}
        </p>
      )}
    </DialogFrame>
  )
}
