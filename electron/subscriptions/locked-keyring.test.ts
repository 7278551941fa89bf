import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import { FEED, HOME, posts, redirect, rss } from '../testing/samples'
import { behindPassword, LOGIN } from './passwords.test-data'

const NEW = `${HOME}members.xml`
const ELSEWHERE = 'https://feedhost.example/orchard.xml'
const privateFeed = behindPassword(rss(posts(1, 5)))

test.for([
  ['in the fields', { url: NEW, credentials: LOGIN }],
  ['in the address', { url: NEW.replace('//', '//ann:pippin@') }],
  ['for an address that leads elsewhere', { url: `${HOME}moved.xml`, credentials: LOGIN }],
])('the address stays if the keyring refuses a password given %s', async ([, edit], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: privateFeed, [`${HOME}moved.xml`]: redirect(301, ELSEWHERE), [ELSEWHERE]: rss(posts(1, 5)) })
  rig.isKeyringLocked = true
  await expect(rig.reader.updateFeed({ feedId, ...edit })).rejects.toThrow('was not saved')
  expect(await rig.feed(feedId)).toMatchObject({ url: FEED, username: null })
})

test('a new address is not requested while its saved password is in a locked keyring', async ({ rig }) => {
  rig.web.serve({ [FEED]: privateFeed, [NEW]: privateFeed })
  const { feedId } = await rig.reader.subscribe({ url: FEED, credentials: LOGIN })
  rig.isKeyringLocked = true
  await expect(rig.reader.updateFeed({ feedId, url: NEW })).rejects.toThrow('keyring is locked')
  expect(rig.web.hits(NEW)).toEqual([])
})
