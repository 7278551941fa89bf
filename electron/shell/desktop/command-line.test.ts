import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { argumentsFor, lastingOptions, readCommandLine } from './command-line'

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

test('a command’s operands are told from its options in any order, and wrong ones are a misuse', () => {
  expect(read(['--no-sandbox', 'search', 'apples', '-pears', '--limit', '5', '--user-data-dir=/p', '--json'])).toEqual({
    action: 'search',
    words: 'apples -pears',
    limit: 5,
    json: true,
  })
  expect(read(['save', 'a.example/1', 'b.example/2'])).toMatchObject({ urls: ['a.example/1', 'b.example/2'] })
  for (const args of [['search'], ['show', 'x'], ['show', '1', '2'], ['save'], ['search', 'a', '--limit=0']])
    expect(read(args)).toEqual({ action: 'misused' })
})

test('the bookmarklet’s link can name only a web page, without its user name, and cannot run a command', () => {
  const link = (url: string) => `homing-save:?url=${encodeURIComponent(url)}`
  expect(
    read([link('https://bank.example@other.example/a?b=c&d'), 'save', link('file:///notes'), 'homing-save:']),
  ).toEqual({
    action: 'open',
    targets: [{ kind: 'page', url: 'https://other.example/a?b=c&d' }],
  })
})

test('targets can be written as arguments, for a launch that is made again', () => {
  const targets = [
    { kind: 'address', url: 'feed://blog.example/rss' },
    { kind: 'page', url: 'https://blog.example/?a=1&b=%20#c' },
    { kind: 'file', path: files[1] },
  ]
  expect(read(['--', ...argumentsFor(targets)])).toEqual({ action: 'open', targets })
  expect(read(['--', ...argumentsFor([{ kind: 'page to save', url: 'blog.example/a' }])])).toEqual({
    action: 'save',
    urls: ['blog.example/a'],
    json: false,
  })
})

test('a launch that is made again keeps its options, except one that would lose its value', () => {
  const args = ['homing', '--require', 'hook.cjs', '--user-data-dir=/profile', '--', 'blog.example']
  expect(lastingOptions(args)).toEqual(['--user-data-dir=/profile'])
})
