import { expect, it } from 'vitest'
import { openingHash } from './opening'

const TEXT = "It's the pilot who boards two miles out, in any weather, and takes the wheel."

it('the hash of an opening is the same for a full text and its summary, whatever their markup and quotes', () => {
  const full = `<p><img src="${'x'.repeat(900)}">It&#8217;s the <em>pilot</em> who${TEXT.slice(18)}</p><p>More.</p>`
  expect(openingHash(full)).toBe(openingHash(`${TEXT.slice(0, 60)} […]`))
  expect(openingHash(full)).not.toBe('')
})

it('another opening has another hash', () => expect(openingHash(TEXT)).not.toBe(openingHash(`So. ${TEXT}`)))

it('a text of a few words has an empty hash', () => expect(openingHash('<p>Read more</p>')).toBe(''))
