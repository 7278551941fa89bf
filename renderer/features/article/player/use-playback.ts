import { type ComponentProps, useEffect, useEffectEvent, useRef, useState } from 'react'
import { reader } from '../../../state/reader'
import { useSettings } from '../../../state/settings'
import { attempt } from '../../../state/toasts'
import { reloadSource, savePosition, setPlaying, type Track, usePlayer } from './store'

const SAVE_EVERY_SECONDS = 10
const BACK_SECONDS = 15
const FORWARD_SECONDS = 30
/** A seek lands on a frame near the time that was asked for. */
const NEAR_SECONDS = 2

export interface Playback {
  position: number
  length: number
  failed: boolean
  seek: (seconds: number) => void
  skipBack: () => void
  skipForward: () => void
  media: ComponentProps<'video'>
}

/** Ties a media element to the player's store, and remembers how far it has played. */
export function usePlayback(track: Track): Playback {
  const { articleId, enclosure } = track
  const element = useRef<HTMLVideoElement>(null)
  const playing = usePlayer((player) => player.playing)
  const rate = useSettings((settings) => settings.playbackRate)
  const [position, setPosition] = useState(enclosure.position)
  const [length, setLength] = useState(enclosure.seconds ?? 0)
  const [failed, setFailed] = useState(false)
  /**
   * The position to save. A media element resets to zero on each load, and stays there if the server cannot seek, so
   * its time is ignored until it has reached this position.
   */
  const place = useRef({ seconds: enclosure.position, saved: enclosure.position, isReached: false })

  function save(): void {
    const { seconds, saved } = place.current
    if (seconds === saved) return
    place.current.saved = seconds
    attempt(savePosition(articleId, enclosure.url, seconds))
  }

  function recordTime(media: HTMLMediaElement): void {
    if (media.readyState === media.HAVE_NOTHING) return
    setPosition(Math.floor(media.currentTime))
    place.current.isReached ||= media.currentTime >= Math.min(place.current.seconds, media.duration) - NEAR_SECONDS
    if (!place.current.isReached) return
    place.current.seconds = media.ended ? 0 : media.currentTime
    if (media.paused || Math.abs(place.current.seconds - place.current.saved) > SAVE_EVERY_SECONDS) save()
  }

  function seek(seconds: number): void {
    const within = Math.max(0, length > 0 ? Math.min(length, seconds) : seconds)
    place.current.seconds = within
    if (element.current) element.current.currentTime = within
    setPosition(within)
  }

  const leave = useEffectEvent(save)
  const followSource = useEffectEvent(() => attempt(reloadSource(track)))
  useEffect(() => {
    const onHide = (): void => leave()
    window.addEventListener('pagehide', onHide)
    const stopListening = reader.onEvent((event) => {
      if (event.type === 'content' && event.ids.includes(articleId)) followSource()
    })
    return () => {
      leave()
      window.removeEventListener('pagehide', onHide)
      stopListening()
    }
  }, [articleId])

  const { source } = enclosure
  useEffect(() => {
    const media = element.current
    if (!media) return
    if (media.getAttribute('src') !== source || (playing && media.error)) {
      place.current.isReached = false
      media.src = source
    }
    if (!playing) return media.pause()
    // Real failures also fire the `error` event. A rejection caused by pausing again is harmless.
    media.play().catch(() => undefined)
  }, [playing, source])

  useEffect(() => {
    if (element.current) element.current.playbackRate = element.current.defaultPlaybackRate = rate
  }, [rate])

  return {
    position,
    length,
    failed,
    seek,
    skipBack: () => seek(position - BACK_SECONDS),
    skipForward: () => seek(position + FORWARD_SECONDS),
    media: {
      ref: element,
      onPlay: () => setPlaying(true),
      onPause({ currentTarget }) {
        setPlaying(false)
        recordTime(currentTarget)
      },
      onLoadStart: () => setFailed(false),
      onLoadedMetadata: ({ currentTarget }) => (currentTarget.currentTime = place.current.seconds),
      onTimeUpdate: ({ currentTarget }) => recordTime(currentTarget),
      onDurationChange: ({ currentTarget: { duration } }) => Number.isFinite(duration) && setLength(duration),
      onError() {
        setFailed(true)
        setPlaying(false)
        save()
      },
    },
  }
}
