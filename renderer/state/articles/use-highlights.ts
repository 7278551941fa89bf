import { useEffect, useState } from 'react'
import type { Highlight } from '../../../shared/highlights'
import type { ArticleId, TextId } from '../../../shared/model'
import { reader } from '../reader'
import { attempt } from '../toasts'

/** An article's highlights in the given text, or else in its fullest text, kept up to date. `null` while loading. */
export function useHighlights(articleId: ArticleId, textId?: TextId): Highlight[] | null {
  const key = `${articleId} ${textId}`
  const [loaded, setLoaded] = useState<{ key: string; highlights: Highlight[] } | null>(null)
  useEffect(() => {
    let latest = 0
    const load = async (): Promise<void> => {
      const request = ++latest
      const highlights = await reader.listHighlights({ articleId, textId })
      if (request === latest) setLoaded({ key, highlights })
    }
    attempt(load())
    const stop = reader.onEvent((event) => {
      // After a merge, the window may still show the hidden twin, whose highlight events carry the survivor's id.
      const mayConcern = (ids: ArticleId[]): boolean => textId !== undefined || ids.includes(articleId)
      if (event.type === 'highlights' && mayConcern(event.articleIds)) attempt(load())
      if (event.type === 'content' && textId === undefined && event.ids.includes(articleId)) attempt(load())
    })
    return () => {
      latest++
      stop()
    }
  }, [articleId, textId, key])
  return loaded?.key === key ? loaded.highlights : null
}
