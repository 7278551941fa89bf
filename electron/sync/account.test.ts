import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, vi } from 'vitest'
import { HOUR, SECOND } from '../../shared/time'
import { Database } from '../storage/catalogue/database'
import { redirect, status } from '../testing/samples'
import { CUT, isCall, testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')

describe('signing in', () => {
  const messageFor = async (world: World, url = 'reader.example') => {
    const result = await world.rig.reader.connectSync({ ...world.login, url })
    return result.status === 'failed' ? result.message : result.status
  }

  test('explains each failure, and sends the password only to a working API', async ({ world }) => {
    world.rig.web.dns.set('nowhere.example', [])
    world.rig.web.serve({
      'page.example': { body: '<!doctype html><title>Any page</title>' },
      'expired.example': { error: 'net::ERR_CERT_DATE_INVALID' },
      'down.example': status(502),
      'moved.example': ({ url }) => redirect(307, url.replace('moved.example', 'reader.example')),
    })
    expect(await messageFor(world, 'ftp://reader.example')).toMatch(/not a web address/)
    expect(await messageFor(world, 'nowhere.example')).toMatch(/No server goes by this name/)
    expect(await messageFor(world, 'page.example/blog/')).toMatch(/no sync server at this address/)
    expect(await messageFor(world, 'expired.example')).toMatch(/certificate cannot be trusted/)
    expect(await messageFor(world, 'down.example')).toMatch(/having trouble/)
    expect(await messageFor(world, 'moved.example')).toMatch(/on to another site/)
    world.server.apiEnabled = false
    expect(await messageFor(world)).toMatch(/API is turned off/)
    expect(world.requests.filter((request) => isCall(request, /Passwd/))).toEqual([])
    world.server.apiEnabled = true
    world.interfere = (request) =>
      world.server.answer({ ...request, headers: { ...request.headers, authorization: '' } })
    expect(await messageFor(world)).toMatch(/Authorization header/)
    expect(await world.rig.reader.getSync()).toBeNull()
  })

  test('warns of plain http only for a public host', async ({ world: { rig, login } }) => {
    const urls = ['http://reader.example', 'reader.example', 'http://nas.local:8080', 'nas:8080', 'http://']
    const checks = await Promise.all(urls.map((url) => rig.reader.checkSyncAddress({ url })))
    expect(checks.map(({ insecure }) => insecure)).toEqual([true, false, false, false, false])
    await rig.reader.connectSync({ ...login, url: 'http://reader.example' })
    expect(await rig.reader.getSync()).toMatchObject({ insecure: true })
  })

  test('uses https where the server redirects to it', async ({ world }) => {
    world.interfere = ({ url }, pass) =>
      url.startsWith('http:') ? redirect(301, url.replace('http', 'https')) : pass()
    expect(await messageFor(world, 'http://reader.example/')).toBe('connected')
    expect(world.requests.filter(({ url }) => url.startsWith('http:'))).toHaveLength(1)
  })

  test('keeps pending marks when it is repeated with a changed password', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.sync()
    world.server.password = world.login.password = 'a newer one'
    world.server.expireTokens()
    await world.mark('Tides 1', 'starred', false)
    await world.rig.pass(HOUR)
    expect(await world.rig.reader.getSync()).toMatchObject({ needsPassword: true, pending: 1 })
    expect(world.requests.filter((request) => isCall(request, /Passwd/))).toHaveLength(2)
    await world.connect()
    await world.expectMarks({})
  })
})

test('the password and the token stay out of logs, files and events, and go to no other origin', async ({ world }) => {
  const { rig, server } = world
  await world.start('Tides')
  const elsewhere: unknown[] = []
  rig.web.serve({ 'elsewhere.example': (request) => (elsewhere.push(request), status(401)) })
  world.interfere = ({ url }) => redirect(307, url.replace('reader.example', 'elsewhere.example'))
  await world.mark('Tides 1', 'read')
  await rig.pass(3 * SECOND)
  await rig.reader.sync()
  const files = readdirSync(rig.directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
  const seen = JSON.stringify([rig.logged, rig.events, elsewhere, stored, await rig.reader.exportOpml()])
  expect(elsewhere).not.toEqual([])
  for (const secret of [
    server.password,
    server.password.replaceAll(' ', '+'),
    server.googleReader.token.slice(6),
    // The padding of FreshRSS's edit token.
    'ZZZZZZZZ',
  ]) {
    expect(seen).not.toContain(secret)
  }
})

test('signing out leaves no password or token in the catalogue’s files, even with changes pending', async ({
  world,
}) => {
  const { rig, server } = world
  await world.start('Tides')
  await rig.restart()
  const holds = (secret: string) =>
    readdirSync(rig.directory)
      .filter((name) => name.startsWith('catalogue'))
      .some((name) => readFileSync(join(rig.directory, name)).includes(Buffer.from(secret).toString('hex')))
  const secrets = [server.password, server.googleReader.token]
  expect(secrets.map(holds)).toEqual([true, true])
  world.interfere = () => CUT
  await world.mark('Tides 1', 'starred')
  await rig.reader.disconnectSync()
  expect(secrets.map(holds)).toEqual([false, false])
})

testOn('miniflux 2.2')('a user name outside ASCII signs in', async ({ world }) => {
  world.server.username = world.login.username = 'josé日本'
  await world.connect()
  expect(await world.rig.reader.getSync()).toMatchObject({ username: 'josé日本' })
})

testOn('feedbin')('feedbin.com is recognised as Feedbin, and its API host is used', async ({ world }) => {
  world.rig.web.serve({ 'api.feedbin.com': (request) => world.server.answer(request) })
  const { username, password } = world.login
  expect(await world.rig.reader.connectSync({ url: 'feedbin.com', username, password })).toEqual({
    status: 'connected',
  })
  await world.sync()
})

test('signing out erases a renewed token from a journal that was set aside', async ({ world }) => {
  const { directory, reader } = world.rig
  await world.start('Tides')
  const damaged = join(directory, 'damaged')
  // Erasing the old token would replace the journal with a snapshot, so snapshots fail until the token is renewed.
  const snapshot = vi.spyOn(Database.prototype, 'snapshot').mockRejectedValue(new Error('ENOSPC'))
  world.server.expireTokens()
  await world.sync()
  snapshot.mockRestore()
  for (const name of readdirSync(directory).filter((each) => each.endsWith('.journal')))
    cpSync(join(directory, name), join(damaged, name))
  const sealed = Buffer.from(world.server.googleReader.token).toString('hex')
  const holdsToken = () => readdirSync(damaged).some((name) => readFileSync(join(damaged, name)).includes(sealed))
  expect(holdsToken()).toBe(true)
  await reader.disconnectSync()
  expect(holdsToken()).toBe(false)
})

test('a locked keyring is reported as such, and not as a lost password', async ({ world }) => {
  const { rig } = world
  await world.start('Tides')
  await rig.restart(() => (rig.isKeyringLocked = true))
  await rig.reader.sync()
  const error = expect.stringContaining('keyring is locked')
  expect(await rig.reader.getSync()).toMatchObject({ error, needsPassword: false, keyringLocked: true })
  rig.isKeyringLocked = false
  await rig.reader.sync()
  expect(await rig.reader.getSync()).toMatchObject({ error: null })
})

test('a renewed token is used from memory if a locked keyring cannot store it', async ({ world }) => {
  const { rig } = world
  rig.hasNoKeyring = true
  await world.start('Tides')
  Object.assign(rig, { hasNoKeyring: false, isKeyringLocked: true })
  world.server.expireTokens()
  await rig.sleep(HOUR)
  expect([await rig.reader.getSync(), rig.keyringPrompts]).toMatchObject([{ error: null }, 0])
  await world.sync()
})
