import { type ReactNode, useCallback, useState } from 'react'
import type { FeedId } from '../../../shared/model'
import type { SyncFeed } from '../../../shared/sync'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'
import { useReply } from '../../state/use-reply'
import { Problem } from '../../ui/controls/Form'
import { Group, SwitchSetting } from '../../ui/controls/Setting'

function FeedSwitch({ feed, label }: { feed: SyncFeed; label: string }): ReactNode {
  const { id, staysLocal } = feed
  const [sent, setSent] = useState(staysLocal === null)
  const choose = (value: boolean): void => {
    setSent(value)
    const saving = reader.setFeedsSent({ feedIds: [id], sent: value })
    saving.catch(() => setSent(!value))
    attempt(saving)
  }
  const hint = staysLocal === null || (sent && staysLocal === 'chosen') ? undefined : t(`sync.local.${staysLocal}`)
  if (staysLocal !== 'no-feed') return <SwitchSetting label={label} hint={hint} value={sent} onChange={choose} />
  return (
    <div>
      {feed.title}
      <p className="hint">{hint}</p>
    </div>
  )
}

/** The list is loaded only once, so that a row does not jump to the other group when its switch is toggled. */
export function SyncFeeds(): ReactNode {
  const { value: feeds, problem } = useReply(useCallback(() => reader.listSyncFeeds({}), []))
  const groups = Object.groupBy(feeds ?? [], ({ staysLocal }) => (staysLocal ? 'local' : 'sent'))
  return (
    <>
      <Problem>{problem}</Problem>
      {(['local', 'sent'] as const).map((name) => {
        const members = groups[name]?.toSorted((a, b) => a.title.localeCompare(b.title))
        if (!members) return null
        return (
          <Group key={name} title={t(`sync.feeds.${name}`)}>
            <ul className="plain-list sync-feeds">
              {members.map((feed) => (
                <li key={feed.id} title={feed.url}>
                  <FeedSwitch feed={feed} label={feed.title} />
                </li>
              ))}
            </ul>
          </Group>
        )
      })}
    </>
  )
}

/** The sync switch in a feed's details. It renders nothing while signed out. */
export function FeedSyncSetting({ feedId }: { feedId: FeedId }): ReactNode {
  const ask = useCallback(() => reader.listSyncFeeds({ feedId }), [feedId])
  const feed = useReply(ask, 'feeds').value?.[0]
  if (!feed || feed.staysLocal === 'no-feed') return null
  return <FeedSwitch key={feed.url} feed={feed} label={t('sync.feeds.send')} />
}
