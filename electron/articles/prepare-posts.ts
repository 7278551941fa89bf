import { postersIn } from '../../shared/posters'
import { type ItemText, prepareItems } from '../markup/prepare-items'
import type { StorableText } from '../storage/text-store/model'
import { pack } from '../text/packed-text'
import { withBuffersMoved } from '../workers/remote'

export type PreparedPost = StorableText & { hasPictures: boolean }

/** Runs on a worker. The plain texts have a buffer of their own, since rules need them after the markup is stored. */
export function preparePosts(items: ItemText[], source: string): PreparedPost[] {
  const texts = prepareItems(items, source).map((text) => ({
    ...text,
    hasPictures: text.pictures.length > 0 || postersIn(text.html).length > 0,
  }))
  const markup = pack(texts, ['html', 'markup'])
  const plain = pack(markup.items, ['text'])
  return withBuffersMoved(plain.items, markup.buffer, plain.buffer)
}
