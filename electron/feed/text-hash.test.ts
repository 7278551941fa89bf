import { expect, it } from 'vitest'
import { textHash } from './text-hash'

it('ignores markup, escaping and spacing', () => {
  expect(textHash('<p>Salt &amp; rope&#8217;s\n <a href="?v=1">end</a></p>')).toBe(textHash('Salt & rope’s&nbsp;end'))
})

it('changes with one character', () => expect(textHash('Part 1')).not.toBe(textHash('Part 2')))

it('tells pictures apart', () => expect(textHash('<img src="1.png">')).not.toBe(textHash('<img src="2.png">')))

it('is empty for no content', () => expect(textHash(' ')).toBe(''))
