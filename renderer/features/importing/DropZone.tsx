import './importing.css'
import { Clock, FileDown } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { t } from '../../../shared/translate'
import { saveForLater } from '../../state/articles/saving'
import { attempt } from '../../state/toasts'
import { importFile } from './importing'

type Dragged = 'files' | 'links'

/** The web links in a drop. They take priority over files, since browsers add a shortcut file to a dragged link. */
const webLinksIn = (dropped: DataTransfer): string[] =>
  dropped
    .getData('text/uri-list')
    .split(/\r?\n/)
    .filter((line) => /^https?:\/\//i.test(line))

async function take(dropped: DataTransfer): Promise<void> {
  const links = webLinksIn(dropped)
  if (links.length === 0) for (const file of dropped.files) attempt(importFile(file))
  for (const url of links) await saveForLater({ url })
}

/** Makes the whole window a drop target, for files to import and links to save. */
export function DropZone(): ReactNode {
  const [dragged, setDragged] = useState<Dragged | null>(null)
  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    // Dragging a picture out of an article offers a file too.
    let startedHere = false
    const accept = (event: DragEvent): Dragged | null => {
      const types = startedHere ? [] : (event.dataTransfer?.types ?? [])
      const isOverField = event.target instanceof HTMLInputElement
      const kind = types.includes('Files') ? 'files' : types.includes('text/uri-list') && !isOverField ? 'links' : null
      if (kind) event.preventDefault()
      return kind
    }
    const drop = (event: DragEvent): void => {
      setDragged(null)
      if (accept(event) && event.dataTransfer) attempt(take(event.dataTransfer))
      startedHere = false
    }
    window.addEventListener('dragstart', () => (startedHere = true), { signal })
    window.addEventListener('dragend', () => (startedHere = false), { signal })
    window.addEventListener('dragover', (event) => setDragged(accept(event)), { signal })
    window.addEventListener('dragleave', (event) => event.relatedTarget ?? setDragged(null), { signal })
    window.addEventListener('drop', drop, { signal })
    return () => listening.abort()
  }, [])

  if (!dragged) return null
  return (
    <div className="drop-zone">
      {dragged === 'files' ? <FileDown /> : <Clock />}
      {dragged === 'files' ? t('importing.drop') : t('saving.drop')}
    </div>
  )
}
