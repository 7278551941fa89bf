import { expect, vi } from 'vitest'
import { t } from '../../../shared/translate'
import { JobFailure } from '../../workers/thread-pool'
import { test } from '../../testing/engine-test'
import { FEED, posts, rss } from '../../testing/samples'

const OTHER = 'https://meadow.example/feed.xml'
const died = () => new JobFailure({ problem: 'job-died' })

test('a feed that kills its worker fails alone, says why, and keeps its articles', async ({ rig }) => {
  const meadow = (last: number) => rss(posts(1, last, { topic: 'Hay' }), { home: 'https://meadow.example/' })
  rig.web.serve({ [OTHER]: meadow(2) })
  await rig.subscribeToBlog()
  await rig.subscribe(OTHER)
  const { reading } = rig.workers
  const { readPolled } = reading
  reading.readPolled = (document) => (document.url === FEED ? Promise.reject(died()) : readPolled(document))
  rig.web.serve({ [FEED]: rss(posts(1, 6)), [OTHER]: meadow(3) })
  await rig.reader.refresh({})
  expect(await rig.reader.listFeeds()).toMatchObject([
    { url: FEED, unread: 5, error: expect.stringContaining(t('library.jobDied')) },
    { url: OTHER, unread: 3, error: null },
  ])
})

test('when the text store’s worker dies no feed shows an error, and the next poll stores the posts', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  vi.spyOn(rig.workers.textStoreWrites, 'addArticles').mockRejectedValueOnce(died())
  rig.web.serve({ [FEED]: rss(posts(1, 6)) })
  await expect(rig.reader.refresh({})).rejects.toThrow('Nothing already saved is lost')
  expect(await rig.feed(feedId)).toMatchObject({ unread: 5, error: null })
  await rig.reader.refresh({})
  expect(await rig.titles({ search: 'week' })).toHaveLength(6)
})
