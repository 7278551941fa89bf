import { expect, onTestFinished, test } from 'vitest'
import { newFeed } from '../../subscriptions/new-feed'
import { scratchFolder } from '../../testing/faulty-disk'
import { openCatalogue } from './catalogue'

const [OLD, NEW] = ['https://old.example/feed', 'https://new.example/feed']

test('feeds are found by their present address, through a move, a rollback and a deletion', async () => {
  const { catalogue } = await openCatalogue(scratchFolder(), 0, () => {})
  onTestFinished(() => catalogue.database.close())
  const found = () => [OLD, NEW].map((url) => catalogue.feeds.withKey(url).map(({ id }) => id))

  await catalogue.change(({ feeds }) => [OLD, NEW].map((url) => feeds.put(newFeed(feeds.nextId(), url, 0, {}))))
  expect(found()).toEqual([[1], [2]])

  await catalogue.change(({ feeds }) => feeds.update(1, { url: NEW }))
  expect(found()).toEqual([[], [1, 2]])

  const failing = catalogue.change(({ feeds }) => {
    feeds.update(2, { url: OLD })
    throw new Error('Stopped')
  })
  await expect(failing).rejects.toThrow('Stopped')
  expect(found()).toEqual([[], [1, 2]])

  await catalogue.change(({ feeds }) => feeds.delete(1))
  expect(found()).toEqual([[], [2]])
})
