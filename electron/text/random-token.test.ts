import { hash } from 'node:crypto'
import { expect, test } from 'vitest'
import { hasRandomToken } from './random-token'

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'
const DIGITS = '0123456789'

test.each([
  ['lower-case letters', LETTERS],
  ['lower-case letters and digits', LETTERS + DIGITS],
  ['hexadecimal', `${DIGITS}abcdef`],
  ['base32', `${LETTERS.toUpperCase()}234567`],
  ['base64url', `${LETTERS}${LETTERS.toUpperCase()}${DIGITS}-_`],
])('at least 98 in 100 random tokens of 16 characters are recognised, alone or in a slug: %s', (_, alphabet) => {
  const tokenOf = (seed: number) =>
    Array.from(hash('md5', String(seed), 'buffer'), (byte) => alphabet[byte % alphabet.length]).join('')
  const tokens = Array.from({ length: 1000 }, (__, seed) => tokenOf(seed))
  for (const textWith of [(token) => token, (token) => `the-daily-harbour-show-${token}-feed`])
    expect(tokens.map(textWith).filter(hasRandomToken).length).toBeGreaterThanOrEqual(980)
})
