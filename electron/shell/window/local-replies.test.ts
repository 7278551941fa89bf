import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, expect, test } from 'vitest'
import { mediaAddress, pictureAddress } from '../../../shared/local-addresses'
import { localReply, type LocalSources } from './local-replies'

const folder = mkdtempSync(join(tmpdir(), 'homing-local-'))
mkdirSync(join(folder, 'app'))
writeFileSync(join(folder, 'app', 'index.html'), 'the page')
writeFileSync(join(folder, 'outside.html'), 'not for the window')
writeFileSync(join(folder, 'episode'), '0123456789')
afterAll(() => rmSync(folder, { recursive: true }))

const PICTURE_TYPES: Record<string, string> = {
  'http://a.example/a.svg': 'image/svg+xml',
  'http://a.example/page': 'text/html',
}
const sources: LocalSources = {
  appFolder: join(folder, 'app'),
  theme: () => 'sepia',
  engine: async () => ({
    picture: async (url) => (PICTURE_TYPES[url] ? { type: PICTURE_TYPES[url], bytes: Uint8Array.of(1) } : null),
    mediaFile: (name) => ({ path: join(folder, name), type: 'audio/mpeg' }),
  }),
}
const get = (url: string, range?: string) => localReply(url, range, sources)

test('the page’s Content Security Policy allows no request by default', async () => {
  const reply = await get('homing://app/index.html')
  expect(await text(reply.data)).toBe('the page')
  expect(reply.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/)
})

test.each(['../outside.html', '%2e%2e/outside.html', '..%2Foutside.html', '..\\outside.html', '.\\./outside.html'])(
  '%s cannot reach a file outside the app’s folder',
  async (path) => expect((await get(`homing://app/${path}`)).statusCode).toBe(404),
)

test('a picture is sandboxed, and never served as a page', async () => {
  const svg = await get(pictureAddress('http://a.example/a.svg'))
  expect(svg.headers['content-type']).toBe('image/svg+xml')
  expect(svg.headers['content-security-policy']).toMatch(/^sandbox; default-src 'none'/)
  expect((await get(pictureAddress('http://a.example/page'))).headers['content-type']).toBe('application/octet-stream')
})

test('a missing picture or file is a 404', async () => {
  expect((await get(pictureAddress('http://a.example/none'))).statusCode).toBe(404)
  expect((await get(mediaAddress('deleted'))).statusCode).toBe(404)
})

test.each([
  ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
  ['bytes=7-', 206, '789', 'bytes 7-9/10'],
  ['bytes=8-99', 206, '89', 'bytes 8-9/10'],
  ['bytes=-2', 206, '89', 'bytes 8-9/10'],
  ['bytes=10-', 416, '', 'bytes */10'],
  ['bytes=0-1,4-5', 200, '0123456789', undefined],
])('saved media answers %s with %i', async (range, status, body, contentRange) => {
  const reply = await get(mediaAddress('episode'), range)
  expect([reply.statusCode, await text(reply.data), reply.headers['content-range']]).toEqual([
    status,
    body,
    contentRange,
  ])
})
