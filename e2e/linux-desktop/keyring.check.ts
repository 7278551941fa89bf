import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { rss, samplePosts } from '../support/samples'
import { behindPassword, type Web } from '../support/web'
import { expect, type InstalledApp, type Session, test } from './session'

const KEYRING_PASSWORD = 'open sesame'
const FEED = 'http://members.example/feed.xml'
const credentials = { username: 'ada', password: 'a-lighthouse-at-noon' }

/** A session bus with no service files, so that it cannot start a keyring on demand. */
const BARE_BUS = `<busconfig>
  <type>session</type>
  <listen>unix:runtime=yes</listen>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`

function serveMembers(web: Web, posts: number): void {
  const feed = rss({ title: 'Members', home: 'http://members.example/', posts: samplePosts(FEED, posts) })
  web.serve({ [FEED]: behindPassword(credentials.username, credentials.password, feed) })
}

/** As a login does: the keyring is made, and left unlocked. */
async function startKeyring(session: Session): Promise<void> {
  session
    .start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets')
    .child.stdin.end(KEYRING_PASSWORD)
  await session.untilOnBus('org.freedesktop.secrets')
}

const lockKeyring = (session: Session) =>
  session.call(
    'org.freedesktop.secrets',
    '/org/freedesktop/secrets',
    'org.freedesktop.Secret.Service.Lock',
    'array:objpath:/org/freedesktop/secrets/collection/login',
  )

const untilPrompted = (session: Session) => expect.poll(session.focusedClass).toContain('gcr-prompter')

/** Types the keyring's password into the system's prompt, or dismisses it. */
async function answerPrompt(session: Session, answer: 'unlock' | 'cancel'): Promise<void> {
  await untilPrompted(session)
  if (answer === 'unlock') await session.run('xdotool', 'type', KEYRING_PASSWORD)
  await session.run('xdotool', 'key', answer === 'unlock' ? 'Return' : 'Escape')
  await expect.poll(() => session.windows('gcr-prompter')).toEqual([])
}

/** The contents of all the library's files. */
const libraryBytes = (session: Session): string =>
  readdirSync(join(session.profile, 'library'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('')

function expectSealed(session: Session): void {
  const bytes = libraryBytes(session)
  const forms = ['keyring:', credentials.password, btoa(credentials.password)]
  expect(forms.filter((form) => bytes.includes(form))).toEqual(['keyring:'])
}

async function enterPassword({ page }: InstalledApp): Promise<void> {
  await page.getByRole('textbox').fill(FEED)
  await page.keyboard.press('Enter')
  await page.getByLabel('User name').fill(credentials.username)
  await page.getByLabel('Password').fill(credentials.password)
}

// By default, Chromium looks for a keyring only on the desktops that it knows by name.
for (const desktop of ['GNOME', 'i3']) {
  test(`on ${desktop}, a password is sealed, and read back after a restart`, async ({ session, web }) => {
    await session.startX11(desktop)
    await startKeyring(session)
    serveMembers(web, 2)
    let app = await session.launch()
    await enterPassword(app)
    expect(await app.reader.findKeyring()).toBe(true)
    await app.page.keyboard.press('Enter')
    await expect(app.page.getByRole('option')).toHaveCount(2)
    await app.quit()
    expectSealed(session)

    serveMembers(web, 3)
    app = await session.launch()
    await app.reader.refresh()
    expect(await app.reader.listFeeds()).toMatchObject([{ unread: 3, error: null }])
  })
}

test('a locked keyring is reported, and the password works once it is unlocked', async ({ session, web }) => {
  await session.startX11()
  await startKeyring(session)
  serveMembers(web, 2)
  let app = await session.launch()
  await app.reader.subscribe({ url: FEED, credentials })
  await app.quit()
  await lockKeyring(session)

  serveMembers(web, 3)
  app = await session.launch()
  const requests = web.requests.length
  const refreshed = app.reader.refresh()
  await untilPrompted(session)
  // The app answers while the prompt waits.
  expect(await app.reader.getCounts()).toMatchObject({ unread: 2 })
  await answerPrompt(session, 'cancel')
  await refreshed
  await app.page.getByRole('treeitem', { name: 'Needs attention' }).click()
  await expect(app.page.getByText('keyring is locked')).toBeVisible()
  expect(web.requests.slice(requests)).toEqual([])

  // An open prompt does not block quitting.
  app.reader.refresh().catch(() => {})
  await untilPrompted(session)
  await app.quit()
  expect(readFileSync(join(session.profile, 'logs', 'homing.log'), 'utf8')).not.toContain('did not close cleanly')
  await answerPrompt(session, 'cancel')

  app = await session.launch()
  await Promise.all([app.reader.refresh(), answerPrompt(session, 'cancel')])
  await Promise.all([app.reader.refresh(), answerPrompt(session, 'unlock')])
  expect(await app.reader.listFeeds()).toMatchObject([{ unread: 3, error: null }])
})

test('while the keyring is locked, a new password is refused rather than stored unencrypted', async ({
  session,
  web,
}) => {
  await session.startX11()
  await startKeyring(session)
  await lockKeyring(session)
  serveMembers(web, 2)
  const app = await session.launch()
  await enterPassword(app)
  expect(await session.windows('gcr-prompter')).toEqual([])
  await app.page.keyboard.press('Enter')
  await answerPrompt(session, 'cancel')
  await expect(app.page.getByRole('alert')).toContainText('keyring is locked')
  expect(await app.reader.listFeeds()).toEqual([])

  await app.page.getByLabel('Password').press('Enter')
  await answerPrompt(session, 'unlock')
  await expect(app.page.getByRole('option')).toHaveCount(2)
  await app.quit()
  expectSealed(session)
})

test('with no keyring on the bus, Homing says so before it stores a password', async ({ session, web }) => {
  await session.startX11('GNOME', `--config-file=${session.write('bus.conf', BARE_BUS)}`)
  serveMembers(web, 2)
  const app = await session.launch()
  await enterPassword(app)
  await expect(app.page.getByText('no keyring')).toBeVisible()
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('option')).toHaveCount(2)
})
