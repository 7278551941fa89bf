import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pack, unpack } from './packed-text'

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('\ufeffÆrø 日本 🌊'))

test('texts come back whole after being packed, moved to a thread and packed again', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ id: fc.nat(), html: text, text })), (posts) => {
      const first = pack(posts, ['html', 'text'])
      const sent = structuredClone(first.items, { transfer: [first.buffer] })
      const { items } = pack(sent, ['html'])
      expect(items.map((post) => ({ ...post, html: unpack(post.html), text: unpack(post.text) }))).toEqual(posts)
    }),
    { seed: 1 },
  )
})

test('packing some of a buffer’s texts copies those alone, and leaves a missing field out', () => {
  const { items } = pack<'html', { html?: string }>([{ html: 'tide' }, {}, { html: 'quay' }], ['html'])
  const some = pack(items.slice(1), ['html'])
  expect(Buffer.from(some.buffer).toString()).toBe('quay')
  expect(some.items[0]).toStrictEqual({})
})

test('half of a surrogate pair becomes a replacement character, and the next text is unharmed', () => {
  const { items } = pack([{ html: 'a\ud83c' }, { html: 'b' }], ['html'])
  expect(items.map(({ html }) => unpack(html))).toEqual(['a\ufffd', 'b'])
})
