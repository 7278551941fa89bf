import { expect, test, vi } from 'vitest'

test('Back skips a saved link that was merged into another article', async () => {
  vi.resetModules()
  vi.stubGlobal('window', { localStorage: { getItem: () => null, setItem: () => {} } })
  const { followHistory, replaceArticle, historyStep } = await import('./history')
  const { useNavigation } = await import('./store')
  const go = (direction: 'back' | 'forward') => (
    historyStep(direction, () => true)?.(),
    useNavigation.getState().articleId
  )
  followHistory()
  for (const articleId of [1, 2]) useNavigation.setState({ articleId })
  replaceArticle(3)
  expect([go('back'), go('forward')]).toEqual([1, 3])
})
