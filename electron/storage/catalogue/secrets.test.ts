import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { test } from '../../testing/engine-test'
import { Rig } from '../../testing/rig'
import { FEED, posts, rss } from '../../testing/samples'
import { damagedFolder } from '../durable-files'
import { formatOneFolder } from '../library-files'
import { Database } from './database'
import { recover } from './recovery'

const PASSWORD = 'correct horse battery'

/** The catalogue's files that hold the password, as the rig seals it. */
const filesWithPassword = ({ directory }: Pick<Rig, 'directory'>) =>
  readdirSync(directory).filter(
    (name) =>
      name.startsWith('catalogue') &&
      readFileSync(join(directory, name)).includes(Buffer.from(PASSWORD).toString('hex')),
  )

async function subscribeWithPassword(rig: Rig) {
  const feedId = await rig.subscribeToBlog()
  await rig.reader.updateFeed({ feedId, credentials: { username: 'me', password: PASSWORD } })
  await rig.restart()
  await rig.reader.updateFeed({ feedId, title: 'Members’ diary' })
  expect(filesWithPassword(rig)).not.toEqual([])
  return feedId
}

test.for([null, { username: 'me', password: 'another' }])(
  'a feed’s password leaves no trace once it is changed to %j',
  async (credentials, { rig }) => {
    const feedId = await subscribeWithPassword(rig)
    await rig.reader.updateFeed({ feedId, credentials })
    expect(filesWithPassword(rig)).toEqual([])
    expect(readdirSync(rig.directory).filter((name) => name.endsWith('.snapshot'))).toHaveLength(2)
    await rig.restart()
    expect(await rig.feed(feedId)).toMatchObject({ title: 'Members’ diary', username: credentials?.username ?? null })
  },
)

test('a removed password does not stay in a merge’s Undo record', async ({ rig }) => {
  await subscribeWithPassword(rig)
  rig.web.serve({ [`${FEED}.old`]: rss(posts(1, 5)) })
  const feedId = await rig.subscribe(`${FEED}.old`)
  await rig.reader.updateFeed({ feedId, url: FEED })
  await rig.reader.updateFeed({ feedId, credentials: null })
  expect(filesWithPassword(rig)).toEqual([])
})

test('the proxy’s password leaves no trace once the proxy is turned off', async ({ rig }) => {
  await rig.reader.updateSettings({ proxy: `http://me:${encodeURIComponent(PASSWORD)}@proxy.example:3128` })
  await rig.restart()
  expect(filesWithPassword(rig)).not.toEqual([])
  await rig.reader.updateSettings({ proxy: null })
  expect(filesWithPassword(rig)).toEqual([])
})

test('the next launch erases a password that a crash or a full disk left behind', async ({ rig }) => {
  const feedId = await subscribeWithPassword(rig)
  const snapshot = vi.spyOn(Database.prototype, 'snapshot').mockRejectedValue(new Error('ENOSPC'))
  await rig.reader.updateFeed({ feedId, credentials: null })
  snapshot.mockRestore()
  const crashed = new Rig()
  onTestFinished(() => crashed.dispose())
  cpSync(rig.directory, crashed.directory, { recursive: true })
  expect(filesWithPassword(crashed)).not.toEqual([])
  await crashed.open()
  expect(filesWithPassword(crashed)).toEqual([])
})

test('old copies of the catalogue lose a removed password, keep the others, and can still be opened', async ({
  rig,
}) => {
  const feedId = await subscribeWithPassword(rig)
  rig.web.serve({ [`${FEED}.other`]: rss(posts(11, 15)) })
  const otherId = await rig.subscribe(`${FEED}.other`)
  await rig.reader.updateFeed({ feedId: otherId, credentials: { username: 'me', password: 'kept' } })
  const [damaged, ...intact] = [damagedFolder, formatOneFolder, (path: string) => `${path}-before-restore-1`].map(
    (folderOf) => folderOf(rig.directory),
  ) as [string, ...string[]]
  const files = readdirSync(rig.directory).filter((name) => name.startsWith('catalogue'))
  for (const folder of [damaged, ...intact]) {
    mkdirSync(folder)
    for (const name of files) cpSync(join(rig.directory, name), join(folder, name))
  }
  for (const name of files) appendFileSync(join(damaged, name), 'torn')
  await rig.reader.updateFeed({ feedId, credentials: null })
  expect([damaged, ...intact].flatMap((directory) => filesWithPassword({ directory }))).toEqual([])
  for (const folder of intact) {
    const { sql, repairs } = await recover(folder, 0)
    const passwords = sql.rows<[string]>("SELECT document ->> '$.credentials.sealedPassword' FROM feeds ORDER BY id")
    sql.close()
    expect([repairs, passwords.flat()]).toEqual([
      [],
      [expect.stringMatching(/^-+$/), Buffer.from('kept').toString('hex')],
    ])
  }
})
