import { type ReactNode, useState } from 'react'
import type { FeedDetails, FeedId } from '../../../shared/model'
import { number, t } from '../../../shared/translate'
import { DialogFrame } from '../../state/dialogs/DialogFrame'
import { lineage } from '../../state/library/outline'
import { useLibrary } from '../../state/library/store'
import { useFeedDetails } from '../../state/library/use-feed-details'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'
import { Details } from '../../ui/controls/Details'
import { Problem } from '../../ui/controls/Form'
import { Group, SelectSetting, SwitchSetting } from '../../ui/controls/Setting'
import { withUnit } from '../../ui/format/amounts'
import { comingMoment, pastMoment, shortDate, useNow } from '../../ui/format/dates'
import { describeGap } from '../../ui/format/gaps'
import { intervalOptions, optionsFrom } from '../../ui/format/options'
import { AddressForm } from './AddressForm'
import { PasswordForm } from './PasswordForm'

type Choices = Partial<
  Pick<
    FeedDetails,
    'intervalMinutes' | 'paused' | 'fullText' | 'notify' | 'mayBeSilent' | 'keepEpisodes' | 'quiet' | 'lapseDays'
  >
>

const LAPSE_DAYS = [1, 3, 7, 14, 30]

interface PreferencesProps {
  feed: FeedDetails
  reload: () => Promise<void>
  children: ReactNode
}

function Preferences({ feed, reload, children }: PreferencesProps): ReactNode {
  const now = Math.max(useNow(), feed.lastCheckedAt ?? 0)
  const [unsaved, setUnsaved] = useState<Choices>({})
  const { intervalMinutes, paused, fullText, notify, keepEpisodes, mayBeSilent, quiet, lapseDays } = {
    ...feed,
    ...unsaved,
  }
  const isInQuietFolder = useLibrary(({ folders }) => lineage(feed.folderId, folders).some((folder) => folder.quiet))
  const choose = (choices: Choices): void => {
    setUnsaved(choices)
    const saving = reader.updateFeeds({ feedIds: [feed.id], ...choices }).then(reload)
    attempt(saving.finally(() => setUnsaved((latest) => (latest === choices ? {} : latest))))
  }
  return (
    <>
      <Group title={t('feedDetails.checking')}>
        {feed.error && <p className="problem">{feed.error}</p>}
        {feed.source === 'page' && (
          <p className="hint">{feed.standIn ? t('following.standIn') : t('following.followed')}</p>
        )}
        {feed.gaps.toReversed().map((gap) => (
          <p key={gap.before}>{describeGap(gap)}</p>
        ))}
        <Details>{feed.errorDetail}</Details>
        <dl className="facts">
          <dt>{t('feedDetails.lastCheck')}</dt>
          <dd>{pastMoment(feed.lastCheckedAt, now)}</dd>
          <dt>{t('feedDetails.nextCheck')}</dt>
          <dd>
            {feed.nextCheckAt === null ? t('feedDetails.isPaused') : comingMoment(feed.nextCheckAt, now)}
            <p className="hint">{feed.scheduleReason}</p>
          </dd>
        </dl>
        <SelectSetting
          label={t('feedDetails.interval')}
          options={[{ value: null, label: t('feedDetails.automatic') }, ...intervalOptions(intervalMinutes)]}
          value={intervalMinutes}
          onChange={(value) => choose({ intervalMinutes: value })}
        />
        <SwitchSetting label={t('feedDetails.pause')} value={paused} onChange={(value) => choose({ paused: value })} />
        {children}
      </Group>
      <Group title={t('feedDetails.posts')}>
        <SelectSetting
          label={t('feedDetails.fullText')}
          options={optionsFrom(['automatic', 'always', 'never'], (each) => t(`feedDetails.fullTextModes.${each}`))}
          value={fullText}
          onChange={(value) => choose({ fullText: value })}
        />
        <SelectSetting
          label={t('player.keepNewest')}
          options={[0, 1, 3, 5, 10].map((value) => ({ value, label: value ? number(value) : t('player.keepNone') }))}
          value={keepEpisodes}
          onChange={(value) => choose({ keepEpisodes: value })}
        />
        <SwitchSetting label={t('feedDetails.notify')} value={notify} onChange={(value) => choose({ notify: value })} />
        <SwitchSetting label={t('quiet.setting')} value={quiet} onChange={(value) => choose({ quiet: value })} />
        {isInQuietFolder && <p className="hint">{t('quiet.byFolder')}</p>}
        <SelectSetting
          label={t('quiet.lapse')}
          options={[
            { value: null, label: t('time.never') },
            ...LAPSE_DAYS.map((days) => ({ value: days, label: withUnit(days, 'day', 'long') })),
          ]}
          value={lapseDays}
          onChange={(value) => choose({ lapseDays: value })}
        />
        <SwitchSetting
          label={t('feedDetails.reportSilence')}
          value={!mayBeSilent}
          onChange={(value) => choose({ mayBeSilent: !value })}
        />
      </Group>
    </>
  )
}

interface Props {
  feedId: FeedId
  focus?: 'address' | 'password'
  /** Other features' settings for this feed. */
  children?: ReactNode
}

export function FeedDialog({ feedId, focus, children }: Props): ReactNode {
  const { details: feed, problem, reload } = useFeedDetails(feedId)
  if (!feed && !problem) return null
  return (
    <DialogFrame title={t('feedDetails.title')} size="medium">
      <Problem>{problem}</Problem>
      {feed && (
        <div className="stack">
          <AddressForm feed={feed} focusAddress={focus === 'address'} reload={reload} />
          <Preferences feed={feed} reload={reload}>
            {children}
          </Preferences>
          <Group title={t('feedDetails.history')}>
            <ol className="plain-list" aria-label={t('feedDetails.history')}>
              {feed.addresses.toReversed().map(({ url, since }) => (
                <li key={`${since} ${url}`} className="setting">
                  <span className="address">{url}</span>
                  <span className="muted">{t('feedDetails.since', { date: shortDate(since) })}</span>
                </li>
              ))}
            </ol>
          </Group>
          <Group title={t('feedDetails.signIn')}>
            <PasswordForm feed={feed} hasFocus={focus === 'password'} reload={reload} />
          </Group>
        </div>
      )}
    </DialogFrame>
  )
}
