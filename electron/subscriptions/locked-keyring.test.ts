import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import { FEED, HOME, posts, redirect, rss, status } from '../testing/samples'

const NEW = `${HOME}members.xml`
const ELSEWHERE = 'https://feedhost.example/orchard.xml'
const credentials = { username: 'ann', password: 'pippin' }
const guarded = ({ headers }) => (headers.authorization ? rss(posts(1, 5)) : status(401))

test.for([
  ['in the fields', { url: NEW, credentials }],
  ['in the address', { url: NEW.replace('//', '//ann:pippin@') }],
  ['for an address that leads elsewhere', { url: `${HOME}moved.xml`, credentials }],
])('the address stays if the keyring refuses a password given %s', async ([, edit], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: guarded, [`${HOME}moved.xml`]: redirect(301, ELSEWHERE), [ELSEWHERE]: rss(posts(1, 5)) })
  rig.isKeyringLocked = true
  await expect(rig.reader.updateFeed({ feedId, ...edit })).rejects.toThrow('was not saved')
  expect(await rig.feed(feedId)).toMatchObject({ url: FEED, username: null })
})

test('a new address is not tried without the saved password that it would be sent', async ({ rig }) => {
  rig.web.serve({ [FEED]: guarded, [NEW]: guarded })
  const { feedId } = await rig.reader.subscribe({ url: FEED, credentials })
  rig.isKeyringLocked = true
  await expect(rig.reader.updateFeed({ feedId, url: NEW })).rejects.toThrow('keyring is locked')
  expect(rig.web.hits(NEW)).toEqual([])
})
