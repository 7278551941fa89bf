// `npm run bench -- sync [--feeds 500]` times the real app's first sync, against the stand-in for FreshRSS, or against
// the server that SYNC_URL, SYNC_USER and SYNC_PASSWORD name. It replaces what that account holds, unless an earlier
// run has left it with as many feeds.
import { readdirSync, type Stats, statSync } from 'node:fs'
import { availableParallelism, loadavg } from 'node:os'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import type { Page } from '../../electron/testing/fake-web'
import { posts, rss, status } from '../../electron/testing/samples'
import { serveOnLoopback } from '../../electron/testing/sync/loopback'
import { type Login, overHttp, Phone, realServer } from '../../electron/testing/sync/phone'
import { StandIn } from '../../electron/testing/sync/stand-in'
import { DAY, SECOND } from '../../shared/time'
import type { RunningApp } from '../support/launch'
import { clickAround, type Clicks } from './app/clicking'
import { withNewProfile } from './app/with-new-profile'
import { check, percentile, rounded, timed } from './figures'

const POSTS = 100
const UNREAD = 10

function feedAt(url: string): Page {
  const number = /\/(\d+)\/feed\.xml$/.exec(url)?.[1]
  if (!number) return status(404)
  const home = url.replace('feed.xml', '')
  const items = posts(1, POSTS, { home, topic: `Topic${number}`, at: Math.floor(Date.now() / DAY) * DAY })
  const linked = items.map((post) => ({
    ...post,
    html: `${post.html.repeat(2)}<p>See <a href="${home}">more</a> here.</p>`,
  }))
  return { ...rss(linked, { title: `Blog ${number}`, home }), headers: { 'content-type': 'application/rss+xml' } }
}

/** The port of the blogs with which an earlier run has filled the account, if they are all there. */
async function earlierPort(phone: Phone, feeds: number): Promise<number | undefined> {
  const ports = (await phone.feeds()).map(({ url }) => /^http:\/\/127\.0\.0\.1:(\d+)\/\d+\/feed\.xml$/.exec(url)?.[1])
  const isWhole = ports.length === feeds && new Set(ports).size === 1 && (await phone.ids()).length === feeds * POSTS
  return isWhole && ports[0] ? Number(ports[0]) : undefined
}

async function fillAccount(phone: Phone, origin: string, feeds: number): Promise<void> {
  await phone.empty()
  for (let number = 1; number <= feeds; number++) {
    await phone.subscribe(`${origin}/${number}/feed.xml`)
    if (number % 50 === 0) console.log(`  ${number} feeds`)
  }
}

/** Each feed has its newest posts unread, and its oldest starred. */
async function markAccount(phone: Phone): Promise<void> {
  const lists: string[][] = []
  for (const { id } of await phone.feeds()) lists.push(await phone.ids(id))
  const among = (start: number, end?: number): string[] => lists.flatMap((ids) => ids.slice(start, end))
  const unread = new Set(await phone.ids('user/-/state/com.google/reading-list&xt=user/-/state/com.google/read'))
  await phone.markIds(
    among(UNREAD).filter((id) => unread.has(id)),
    'read',
  )
  await phone.markIds(among(0, UNREAD), 'read', false)
  await phone.markIds(among(-1), 'starred')
}

async function clickUntil({ page }: RunningApp, isOver: (rounds: number) => boolean): Promise<Clicks[]> {
  const rounds: Clicks[] = []
  do rounds.push(await clickAround(page, 5))
  while (!isOver(rounds.length * 5))
  return rounds
}

/** Leaves out SQLite's shared-memory files, which a read also modifies. */
const filesIn = (folder: string): Map<string, Stats> =>
  new Map(
    readdirSync(folder)
      .filter((name) => !name.endsWith('-shm'))
      .map((name) => [name, statSync(join(folder, name))]),
  )

/** Names the files that `work` wrote to, each with its growth. For a journal, that is the number of bytes written. */
async function writesOf(folder: string, work: () => Promise<unknown>): Promise<string> {
  const before = filesIn(folder)
  await work()
  const written = [...filesIn(folder)].flatMap(([name, { mtimeMs, size }]) => {
    const was = before.get(name)
    return was?.mtimeMs === mtimeMs ? [] : [`${name} (+${size - (was?.size ?? 0)} bytes)`]
  })
  return written.join(', ') || 'nothing'
}

/** Polls and downloads write to the same files, so they are brought to a stop first. */
async function measureQuietRounds({ reader }: RunningApp, library: string, requests: string[]): Promise<void> {
  await reader.updateFeeds({ feedIds: (await reader.listFeeds()).map(({ id }) => id), paused: true })
  await reader.sync()
  for (let waits = 0; waits < 20 && (await writesOf(library, () => pause(3 * SECOND))) !== 'nothing';) waits++
  for (let round = 0; round < 5; round++) {
    const asked = requests.length
    let ms = 0
    const written = await writesOf(library, async () => (ms = await timed(() => reader.sync())))
    console.log(`a round with nothing new: ${rounded(ms)} ms, ${requests.length - asked} requests, wrote ${written}`)
  }
}

async function measure(
  app: RunningApp,
  login: Login,
  feeds: number,
  library: string,
  requests: string[],
): Promise<void> {
  const { reader, page } = app
  const began = performance.now()
  const logElapsed = (what: string): void => console.log(`${what}: ${rounded((performance.now() - began) / SECOND)} s`)
  async function until(isTrue: () => Promise<boolean>): Promise<void> {
    while (!(await isTrue())) {
      const error = (await reader.getSync())?.error
      if (error) throw new Error(error)
      await pause(250)
    }
  }
  const connected = await reader.connectSync(login)
  if (connected.status === 'failed') throw new Error(connected.message)
  // Looking up 500 rows by their accessible names would take longer than showing them.
  await page.locator('[role=treeitem][aria-label*="Blog "]').first().waitFor()
  logElapsed(`${(await reader.listFeeds()).length} subscriptions show`)
  await until(async () => (await reader.getCounts()).unread > 0)
  logElapsed('the first posts')
  await until(() => reader.getCounts().then(({ unread, starred }) => unread >= feeds * UNREAD && starred >= feeds))
  logElapsed('all unread and starred posts')
  let isDone = false
  const done = until(async () => Boolean((await reader.getSync())?.lastSyncedAt)).then(() => {
    isDone = true
    logElapsed(`everything, in ${requests.length} requests`)
    console.log(`load average: ${rounded(loadavg()[0] ?? 0)}, on ${availableParallelism()} cores`)
  })
  const during = await clickUntil(app, () => isDone)
  await done
  await until(async () => (await reader.getStatus()).refresh === null)
  const after = await clickUntil(app, (rounds) => rounds >= 40)
  for (const name of Object.keys(after[0] ?? {}) as (keyof Clicks)[]) {
    const [busy, idle] = [during, after].map((rounds) =>
      rounded(
        percentile(
          rounds.flatMap((clicks) => clicks[name]),
          0.95,
        ),
      ),
    )
    console.log(`${name}, 95th percentile: ${busy} ms during the first sync, ${idle} ms after it`)
  }

  await measureQuietRounds(app, library, requests)

  const asked = requests.length
  const { seen } = await reader.listArticles({ limit: 1 })
  const { count } = await reader.markAllRead({ seen })
  await reader.sync()
  const batches = requests.slice(asked).filter((url) => url.includes('edit-tag')).length
  console.log(`${count} marks: ${batches} requests`)
  check((await reader.getSync())?.pending === 0, 'send every mark')
  const stored = await Promise.all(
    (await reader.listFeeds()).map(
      async ({ id }) => (await reader.listArticles({ feedId: id, limit: 1000 })).articles.length,
    ),
  )
  check(stored.length === feeds && stored.every((each) => each === POSTS), 'store each post once')
}

export async function run(args: string[]): Promise<void> {
  const feeds = Number(parseArgs({ args, options: { feeds: { type: 'string', default: '500' } } }).values.feeds)
  const standIn = new StandIn('freshrss', async (url) => ({ url, bytes: Buffer.from(feedAt(url).body ?? '') }))
  const real = realServer()
  const requests: string[] = []
  // The real server is reached through this one too, which counts the requests.
  const countingProxy = await serveOnLoopback(async (request) => {
    requests.push(request.url)
    if (!real) return standIn.answer(request)
    const { authorization = '', 'content-type': type = '' } = request.headers
    const url = request.url.replace(countingProxy.origin, new URL(real.url).origin)
    const body = request.method === 'POST' ? request.body : undefined
    const reply = await overHttp({
      url,
      method: request.method,
      headers: { authorization, 'content-type': type },
      body,
    })
    return { status: reply.status, body: reply.text }
  })
  const { username, password } = real ?? standIn
  const login = {
    url: countingProxy.origin + (real ? new URL(real.url).pathname.replace(/\/$/, '') : standIn.apiPath),
    username,
    password,
  }
  const phone = new Phone(overHttp, login)
  const port = await earlierPort(phone, feeds)
  const blogs = await serveOnLoopback(({ url }) => feedAt(url), port)
  console.log(`${port ? 'Reusing' : 'Filling'} ${real ? real.url : 'the stand-in'}: ${feeds} feeds of ${POSTS} posts`)
  if (!port) await fillAccount(phone, blogs.origin, feeds)
  await markAccount(phone)
  requests.length = 0

  await withNewProfile(Number(new URL(blogs.origin).port), async (app, profile) => {
    await app.desktop.resize(1280, 800)
    await measure(app, login, feeds, join(profile, 'library'), requests)
  })
}
