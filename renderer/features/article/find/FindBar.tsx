import './find.css'
import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react'
import type { Article } from '../../../../shared/model'
import type { Span } from '../../../../shared/text-quote'
import { t } from '../../../../shared/translate'
import { CommandButton } from '../../../state/commands/CommandButton'
import { focusPane } from '../../../state/navigation/focus'
import { IconButton } from '../../../ui/controls/IconButton'
import { firstInView } from '../place/geometry'
import { revealSpan } from '../text/reveal'
import { usePaint, useShownText } from '../text/shown-text'
import { finderFor } from './find-text'
import { closeFind, findAgain, useFind } from './store'

const NONE: Span[] = []

/** The first match at or below the scroll position, wrapping round to the top. */
const firstFromHere = (spans: Span[]): number => firstInView(spans) % spans.length || 0

function close(): void {
  closeFind()
  focusPane('article')
}

function handleKey(event: KeyboardEvent): void {
  if (event.key === 'Enter') findAgain(event.shiftKey ? -1 : 1)
  else if (event.key === 'Escape') close()
}

function Bar({ hits }: Pick<Article, 'hits'>): ReactNode {
  const { source, typed, chosen, focusRequest } = useFind()
  const isTyped = source === 'typed'
  const input = useRef<HTMLInputElement>(null)
  const text = useShownText(({ map }) => (isTyped && map?.text) || '')
  const find = useMemo(() => finderFor(text), [text])
  const found = useMemo(() => find(typed), [find, typed])
  const spans = isTyped ? found : (hits?.spans ?? NONE)
  const index = Math.min(chosen, spans.length - 1)
  const current = useMemo(() => spans.slice(index, index + 1), [spans, index])
  usePaint('found', spans, 1)
  usePaint('found-current', current, 2)

  const show = (at: number): void => {
    useFind.setState({ chosen: at })
    if (spans[at]) revealSpan(spans[at])
  }
  const showNearest = useEffectEvent(() => isTyped && show(firstFromHere(spans)))
  const step = useEffectEvent((by: number) => spans.length > 0 && show((index + by + spans.length) % spans.length))
  // oxlint-disable-next-line react/exhaustive-deps -- only typing scrolls to a match; a change of text must not
  useLayoutEffect(() => void showNearest(), [typed, isTyped])
  useEffect(
    () =>
      useFind.subscribe(
        ({ stepRequest }, before) => stepRequest && stepRequest !== before.stepRequest && step(stepRequest.by),
      ),
    [],
  )
  useLayoutEffect(() => {
    if (!focusRequest) return
    input.current?.focus()
    input.current?.select()
  }, [focusRequest])

  return (
    <div className="find-bar" role="search" aria-label={t('command.find')}>
      <input
        ref={input}
        dir="auto"
        aria-label={t('command.find')}
        placeholder={t('command.find')}
        spellCheck={false}
        value={isTyped ? typed : (hits?.search ?? '')}
        onChange={({ target }) => useFind.setState({ source: 'typed', typed: target.value })}
        onKeyDown={handleKey}
      />
      <span role="status">
        {spans.length > 0
          ? t('article.findCount', { place: index + 1, count: spans.length })
          : typed.trim() && t('article.findNone')}
      </span>
      <CommandButton command="findPrevious" icon={ChevronUp} disabled={spans.length === 0} />
      <CommandButton command="findNext" icon={ChevronDown} disabled={spans.length === 0} />
      <IconButton icon={X} label={t('common.close')} onClick={close} />
    </div>
  )
}

/** Finds in the open article. An article that a search led to opens with that search's hits in it. */
export function FindBar({ article: { hits } }: { article: Article }): ReactNode {
  const isOpen = useFind(({ source }) => source !== null)
  const search = hits?.spans.length ? hits.search : null
  useLayoutEffect(() => {
    if (search !== null) useFind.setState({ source: 'search' })
    return closeFind
  }, [search])
  return isOpen && <Bar key={search} hits={hits} />
}
