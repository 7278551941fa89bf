import { expect, it } from 'vitest'
import { parentPages, usualFeeds } from './guesses'

it('tries a few usual paths, beside the page and at the root', () => {
  expect(usualFeeds('https://quay.example/')[0]).toBe('https://quay.example/feed')
  const guesses = usualFeeds('https://quay.example/log/index.html')
  expect(guesses).toHaveLength(12)
  expect(guesses).toEqual(expect.arrayContaining(['https://quay.example/log/feed', 'https://quay.example/feed']))
})

it('tries the paths of the page’s own engine first', () => {
  expect(usualFeeds('https://quay.example/log/', 'spip')[0]).toBe('https://quay.example/log/spip.php?page=backend')
})

it.each([
  ['/log/2024/06/low-tide/', ['/log/', '/']],
  ['/~ann/log/posts/one.html', ['/~ann/log/', '/~ann/', '/']],
  ['/log/?p=12', ['/log/', '/']],
  ['/low-tide', ['/']],
  ['/', []],
])('lists the parent pages of %s', (path, parents) => {
  expect(parentPages(`https://quay.example${path}`)).toEqual(parents.map((parent) => `https://quay.example${parent}`))
})
