import { expect, it } from 'vitest'
import { readChanges } from './read-changes'

const read = (text: string): ReturnType<typeof readChanges> =>
  readChanges({ bytes: Buffer.from(text), url: 'https://ping.example/changes.xml', contentType: null })

it('reads the entries that have an address', () => {
  expect(
    read(`<weblogUpdates version="2" updated="Tue, 04 Jun 2024 12:00:00 GMT">
    <weblog name="Salt & rope" url="http://a.example" when="30"/><weblog rssUrl="http://b.example/rss" when="soon"><weblog name="None"/>
    </weblogUpdates>`),
  ).toEqual({
    kind: 'changes',
    updatedAt: Date.UTC(2024, 5, 4, 12),
    entries: [
      { url: 'http://a.example/', rssUrl: null, secondsAgo: 30 },
      { url: null, rssUrl: 'http://b.example/rss', secondsAgo: 0 },
    ],
  })
})

it.each([
  ['', 'empty'],
  ['<rss/>', 'wrong-format'],
  ['<weblogUpdates><weblog url="ht', 'cut-short'],
])('refuses %j', (text, problem) => {
  expect(read(text)).toMatchObject({ kind: 'unreadable', problem })
})
