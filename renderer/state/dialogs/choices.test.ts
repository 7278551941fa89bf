import { expect, test } from 'vitest'
import english from '../../../shared/messages/en.json' with { type: 'json' }
import { matching, matchingOrNew } from './choices'

const found = (choices, typed) => matching(choices, typed).map(({ label }) => label)

test('“backup” finds the commands that make and restore one', () => {
  const commands = Object.entries(english)
    .filter(([id]) => id.startsWith('command.'))
    .map(([id, label]) => ({ label, keywords: english[id.replace('command', 'keywords')] }))
  expect(found(commands, 'backup')).toEqual(['Back up library…', 'Restore library…'])
})

test('a path is found however its slashes are spaced, and ranks above longer paths that contain it', () => {
  const folders = ['Art / Culture / Music', 'Culture / Musicals', 'Culture / Music'].map((label) => ({ label }))
  expect(found(folders, 'culture/music')).toEqual(['Culture / Music', 'Culture / Musicals', 'Art / Culture / Music'])
})

test.for([
  ['AI', ['AI ethics', 'Airports'], ['new', 'AI ethics', 'Airports']],
  ['Art', ['Smart home'], ['new', 'Smart home']],
  ['music', ['Musicals', 'Culture / Music'], ['Culture / Music', 'new', 'Musicals']],
])(
  'for “%s”, an exact match comes first, then the offer to create it, then similar names',
  ([typed, labels, expected]) => {
    const choices = labels.map((label) => ({ label }))
    expect(matchingOrNew(choices, typed, [{ label: 'new' }]).map(({ label }) => label)).toEqual(expected)
  },
)
