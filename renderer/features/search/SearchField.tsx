import './search.css'
import { Search, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useCallback, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { partBefore } from '../../../shared/search'
import { startOfDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { useLibrary } from '../../state/library/store'
import { focusPane } from '../../state/navigation/focus'
import { useNavigation } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { useReply } from '../../state/use-reply'
import { IconButton } from '../../ui/controls/IconButton'
import { useNow } from '../../ui/format/dates'
import { type Suggestion, suggestionsFor } from './suggestions'
import { useLanguage } from '../../state/language'

function setSearch(search: string): void {
  useNavigation.setState({ search })
}

/** `caret` is `null` while the field lacks the focus. */
function useSuggestions(search: string, caret: number | null): Suggestion[] {
  const wantsAuthors = caret !== null && partBefore(search, caret).operator === 'author'
  const authors = useReply(useCallback(async () => (wantsAuthors ? reader.listAuthors() : []), [wantsAuthors])).value
  const now = useNow(startOfDay)
  if (caret === null) return []
  const { outline, tags } = useLibrary.getState()
  const feeds = outline.map(({ title }) => title)
  return suggestionsFor(search, caret, {
    feeds,
    tags: tags.map(({ name }) => name),
    authors: authors ?? [],
    now,
  })
}

export function SearchField(): ReactNode {
  useLanguage()
  const search = useNavigation((navigation) => navigation.search)
  const input = useRef<HTMLInputElement>(null)
  const list = useId()
  const [caret, setCaret] = useState<number | null>(null)
  // None is active at first, so that Enter searches for what was typed.
  const [active, setActive] = useState(-1)
  const suggestions = useSuggestions(search, caret)
  const chosen = suggestions[active]

  const change = (typed: string, at: number | null): void => {
    setSearch(typed)
    setCaret(at)
    setActive(-1)
  }
  const take = ({ before }: Suggestion): void => {
    flushSync(() => change(before + search.slice(caret ?? search.length).replace(/^"? */, ''), before.length))
    input.current?.setSelectionRange(before.length, before.length)
  }
  const handleKey = (event: KeyboardEvent): void => {
    const { key } = event
    if (key === 'ArrowDown' && active + 1 < suggestions.length) setActive(active + 1)
    else if (key === 'ArrowUp' && chosen) setActive(active - 1)
    else if ((key === 'Enter' || key === 'Tab') && chosen) take(chosen)
    else if (['Escape', 'Enter', 'ArrowDown'].includes(key)) {
      change(key === 'Escape' ? '' : search, null)
      focusPane('timeline')
    } else return
    event.preventDefault()
  }
  const clear = (): void => {
    change('', 0)
    input.current?.focus()
  }

  return (
    <div className="search-field" role="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={t('search.label')}
        aria-autocomplete="list"
        aria-controls={suggestions.length > 0 ? list : undefined}
        aria-activedescendant={chosen && `${list}-${active}`}
        placeholder={t('search.label')}
        spellCheck={false}
        data-focus-target="search"
        value={search}
        onChange={({ target }) => change(target.value, target.selectionStart)}
        onFocus={({ target }) => setCaret(target.selectionEnd)}
        onSelect={({ currentTarget: field }) => field === document.activeElement && setCaret(field.selectionEnd)}
        onBlur={() => change(search, null)}
        onKeyDown={handleKey}
      />
      {search ? <IconButton icon={X} label={t('search.clear')} onClick={clear} /> : <kbd aria-hidden>/</kbd>}
      {suggestions.length > 0 && (
        <div id={list} className="search-suggestions" role="listbox" aria-label={t('searchHints.label')}>
          {suggestions.map((suggestion, index) => (
            <div
              key={suggestion.label}
              id={`${list}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={(event) => {
                // The field keeps the focus.
                event.preventDefault()
                take(suggestion)
              }}
            >
              <bdi className="one-line">{suggestion.label}</bdi> <span className="one-line">{suggestion.note}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  )
}
