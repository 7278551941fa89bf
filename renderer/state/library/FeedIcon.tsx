import './feed-icon.css'
import { type ReactNode, useState } from 'react'
import type { FeedId } from '../../../shared/model'
import { useLibrary } from './store'

/** The site's icon, or else its initial on a colour derived from the feed's id. */
export function FeedIcon({ feedId, title }: { feedId: FeedId; title: string }): ReactNode {
  const icon = useLibrary(({ feeds }) => feeds.get(feedId)?.icon)
  const [broken, setBroken] = useState<string>()
  if (icon && icon !== broken) return <img className="feed-icon" src={icon} alt="" onError={() => setBroken(icon)} />
  const initial = /[\p{L}\p{N}]/u.exec(title)?.[0].toLocaleUpperCase()
  // Hues step by the golden angle, so that consecutive feeds get distinct colours.
  const background = `oklch(0.54 0.09 ${(feedId * 137.5 + 110) % 360})`
  return <span className="feed-icon" aria-hidden data-initial={initial} style={{ background }} />
}
