import { expect, it } from 'vitest'
import { textHash } from './text-hash'

it('the hash of a text ignores markup, escaping and spacing', () => {
  expect(textHash('<p>Salt &amp; rope&#8217;s\n <a href="?v=1">end</a></p>')).toBe(textHash('Salt & rope’s&nbsp;end'))
})

it('one changed character changes the hash', () => expect(textHash('Part 1')).not.toBe(textHash('Part 2')))

it('posts that are only different pictures have different hashes', () =>
  expect(textHash('<img src="1.png">')).not.toBe(textHash('<img src="2.png">')))

it('a blank text has an empty hash', () => expect(textHash(' ')).toBe(''))
