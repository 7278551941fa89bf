import { expect, test } from 'vitest'
import { FakeWeb } from '../testing/fake-web'
import { mayFollow } from './addresses'

const PUBLIC = 'https://orchard.example/'

/** Names resolve in the fake web, and no request is sent. */
function guard(source, target, dns = {}) {
  const web = new FakeWeb()
  for (const [host, addresses] of Object.entries(dns)) web.dns.set(host, addresses)
  return mayFollow(web, source, target)
}

test.each([
  'http://localhost:8080/',
  'http://app.localhost./',
  'http://printer.local/',
  'http://router/',
  'http://127.0.0.1/',
  'http://2130706433/',
  'http://0.0.0.0/',
  'http://10.1.2.3/',
  'http://172.16.0.1/',
  'http://192.168.0.1/',
  'http://169.254.7.7/',
  'http://[::1]/',
  'http://[fe80::1]/',
  'http://[fd00::1]/',
  'http://[::ffff:10.0.0.1]/',
  'http://[64:ff9b::10.0.0.1]/',
])('a public site may not send Homing to %s', async (target) => {
  expect(await guard(PUBLIC, target)).toBe(false)
})

test('a public site may not send Homing to a name that has a private address among its records', async () => {
  expect(await guard(PUBLIC, 'https://inside.example/', { 'inside.example': ['1.2.3.4', '10.0.0.9'] })).toBe(false)
})

test('a source that does not resolve is not taken for private', async () => {
  expect(
    await guard(PUBLIC, 'https://inside.example/', { 'inside.example': ['10.0.0.9'], 'orchard.example': [] }),
  ).toBe(false)
})

test('a public site may send Homing to another, through NAT64 too', async () => {
  expect(await guard(PUBLIC, 'https://press.example/')).toBe(true)
  expect(await guard(PUBLIC, 'https://press.example/', { 'press.example': ['64:ff9b::102:304'] })).toBe(true)
})

test('a private site may send Homing anywhere', async () => {
  const dns = { 'wiki.example': ['10.0.0.8'], 'inside.example': ['10.0.0.9'] }
  expect(await guard('http://10.0.0.8/', 'http://localhost/')).toBe(true)
  expect(await guard('https://wiki.example/', 'https://inside.example/', dns)).toBe(true)
  expect(await guard('https://wiki.example/', PUBLIC, dns)).toBe(true)
})
