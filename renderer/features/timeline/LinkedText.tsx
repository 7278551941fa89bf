import type { MouseEvent, ReactNode } from 'react'
import type { ArticleSummary } from '../../../shared/model'
import { readableAddress } from '../../../shared/readable-host'
import type { TextRun } from '../../../shared/reading'
import { openContextMenu } from '../../state/commands/context-menu'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'

/** Stops the event, so that the click does not also open the row's article. */
function follow(event: MouseEvent, url: string): void {
  if (event.button > 1) return
  event.preventDefault()
  event.stopPropagation()
  attempt(reader.openExternal({ url }))
}

/** A row's text with its links. They are not tab stops; keyboard users reach them in the article. */
export function LinkedText({ runs, article }: { runs: TextRun[]; article: ArticleSummary }): ReactNode {
  const showMenu = (event: MouseEvent, link: string): void => {
    event.stopPropagation()
    openContextMenu(event, '', 'link', { places: [], article, link })
  }
  return runs.map(({ text, href }, index) =>
    href ? (
      <span
        key={`${index} ${href}`}
        role="presentation"
        className="row-link"
        title={readableAddress(href)}
        onClick={(event) => follow(event, href)}
        onAuxClick={(event) => follow(event, href)}
        onContextMenu={(event) => showMenu(event, href)}
      >
        {text}
      </span>
    ) : (
      text
    ),
  )
}
