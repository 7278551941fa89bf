import { useEffect, useEffectEvent } from 'react'
import { setPlaying, type Track } from './store'
import type { Playback } from './use-playback'

const ACTIONS = [
  'play',
  'pause',
  'stop',
  'seekbackward',
  'seekforward',
  'previoustrack',
  'nexttrack',
  'seekto',
] as const

/** Lets the keyboard's media keys, a headset and the system's own controls work the player. */
export function useMediaKeys({ title, feedTitle }: Track, { seek, skipBack, skipForward }: Playback): void {
  const act = useEffectEvent(({ action, seekTime }: MediaSessionActionDetails) => {
    // Most keyboards have no seek keys, so the previous-track and next-track keys skip within the episode.
    if (action === 'seekbackward' || action === 'previoustrack') skipBack()
    else if (action === 'seekforward' || action === 'nexttrack') skipForward()
    else if (action === 'seekto') seek(seekTime ?? 0)
    else setPlaying(action === 'play')
  })
  useEffect(() => {
    const { mediaSession } = navigator
    mediaSession.metadata = new MediaMetadata({ title, artist: feedTitle })
    for (const action of ACTIONS) mediaSession.setActionHandler(action, (details) => act(details))
    return () => {
      mediaSession.metadata = null
      for (const action of ACTIONS) mediaSession.setActionHandler(action, null)
    }
  }, [title, feedTitle])
}
