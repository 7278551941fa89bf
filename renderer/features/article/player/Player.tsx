import './player.css'
import { Pause, PictureInPicture, Play, RotateCcw, RotateCw, X } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { t } from '../../../../shared/translate'
import { changeSettings, useSettings } from '../../../state/settings'
import { attempt } from '../../../state/toasts'
import { IconButton } from '../../../ui/controls/IconButton'
import { Select } from '../../../ui/controls/Select'
import { playTime } from '../../../ui/format/amounts'
import { rateOptions } from '../../../ui/format/options'
import { Chapters, UpNext } from './PlayerLists'
import { dequeueTrack, loadQueue, playNext, useQueue } from './queue'
import { kindOf, setPlaying, type Track, trackKey, usePlayer } from './store'
import { useMediaKeys } from './use-media-keys'
import { usePlayback } from './use-playback'

function Bar({ track }: { track: Track }): ReactNode {
  const playing = usePlayer((player) => player.playing)
  const rate = useSettings((settings) => settings.playbackRate)
  const playback = usePlayback(track)
  const { position, length, failed, seek, skipBack, skipForward, media } = playback
  useMediaKeys(track, playback)
  useEffect(() => attempt(dequeueTrack(track)), [track])
  const isVideo = kindOf(track.enclosure) === 'video'
  const [showsVideo, setShowsVideo] = useState(isVideo)
  return (
    <section className="player" aria-label={t('player.label')}>
      {/* oxlint-disable-next-line jsx-a11y/media-has-caption -- an enclosure comes with no captions */}
      <video
        className="player-screen"
        hidden={!showsVideo || failed}
        controls={isVideo}
        {...media}
        onEnded={() => attempt(playNext())}
      />
      {/* Playback controls run from left to right in every language. */}
      <div className="player-controls" dir="ltr">
        <IconButton icon={RotateCcw} label={t('player.back')} onClick={skipBack} />
        <IconButton
          className="player-toggle"
          icon={playing ? Pause : Play}
          label={playing ? t('player.pause') : t('player.play')}
          onClick={() => setPlaying(!playing)}
        />
        <IconButton icon={RotateCw} label={t('player.forward')} onClick={skipForward} />
      </div>
      <div className="player-title">
        <p className="one-line">{track.title}</p>
        {failed ? (
          <p className="one-line problem" role="alert" title={t('player.failed')}>
            {t('player.failed')}
          </p>
        ) : (
          <p className="one-line muted">{track.feedTitle}</p>
        )}
      </div>
      <div className="player-controls player-progress" dir="ltr">
        <span className="player-time">{playTime(position)}</span>
        <input
          type="range"
          aria-label={t('player.position')}
          aria-valuetext={t('player.progress', { position: playTime(position), length: playTime(length) })}
          max={Math.floor(length)}
          value={position}
          onChange={(event) => seek(event.target.valueAsNumber)}
        />
        <span className="player-time">{playTime(length)}</span>
      </div>
      <Chapters track={track} playback={playback} />
      <UpNext />
      <Select
        aria-label={t('player.speed')}
        options={rateOptions(rate)}
        value={rate}
        onChange={(playbackRate) => changeSettings({ playbackRate })}
      />
      {isVideo && (
        <IconButton
          icon={PictureInPicture}
          label={t('player.showVideo')}
          aria-pressed={showsVideo}
          onClick={() => setShowsVideo(!showsVideo)}
        />
      )}
      <IconButton
        icon={X}
        label={t('player.close')}
        onClick={() => usePlayer.setState({ track: null, playing: false })}
      />
    </section>
  )
}

/** Shown instead of the player while episodes are queued and none has been started. */
function WaitingQueue(): ReactNode {
  const next = useQueue(({ entries }) => entries[0])
  if (!next) return null
  return (
    <section className="player" aria-label={t('player.label')}>
      <IconButton className="player-toggle" icon={Play} label={t('player.play')} onClick={() => attempt(playNext())} />
      <div className="player-title">
        <p className="one-line">{next.title}</p>
        <p className="one-line muted">{t('player.queue')}</p>
      </div>
      <UpNext />
    </section>
  )
}

/** Rendered outside the panes, so that playback continues when another article is opened. */
export function Player(): ReactNode {
  const track = usePlayer((player) => player.track)
  useEffect(() => attempt(loadQueue()), [])
  return track ? <Bar key={trackKey(track.articleId, track.enclosure.url)} track={track} /> : <WaitingQueue />
}
