import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { readCommandLine } from './command-line'

const folder = resolve('/home/reader')
const files = [join(folder, 'my feeds.opml'), join(folder, 'export.txt'), join(folder, 'hook.cjs')]
const read = (args: string[], hasAppPath = false) =>
  readCommandLine({ args, hasAppPath, folder, isFile: (path) => files.includes(path) })

test.each([
  'https://blog.example/',
  'feed://blog.example/rss',
  'feed:https://blog.example/rss',
  'blog.example',
  'blog.example/feed.xml',
  'bücher.example/blog',
  'localhost:4000',
  '127.0.0.1:4000/feed',
])('%s is an address', (url) => {
  expect(read([url])).toEqual({ action: 'open', targets: [{ kind: 'address', url }] })
})

test.each([
  ['my feeds.opml', 'my feeds.opml'],
  [pathToFileURL(join(folder, 'my feeds.opml')).href, 'my feeds.opml'],
  ['export.txt', 'export.txt'],
  ['missing.opml', 'missing.opml'],
])('%s is a file', (argument, name) => {
  expect(read([argument])).toEqual({ action: 'open', targets: [{ kind: 'file', path: join(folder, name) }] })
})

test("Electron's options, their values and the app's folder are not taken for things to open", () => {
  const args = [
    '--inspect=0',
    '-r',
    'hook.cjs',
    'homing.app',
    '--host-resolver-rules=MAP *.example 127.0.0.1:1',
    'blog.example',
  ]
  expect(read(args, true)).toEqual({ action: 'open', targets: [{ kind: 'address', url: 'blog.example' }] })
})

test('an argument that is neither an address nor a file is ignored', () => {
  expect(read(['.', '', 'javascript:void(0)', 'file://[', 'word'])).toEqual({ action: 'open', targets: [] })
})

test('help and version win over anything to open', () => {
  expect(read(['blog.example', '--help'])).toEqual({ action: 'help' })
  expect(read(['-v', 'blog.example'])).toEqual({ action: 'version' })
})
