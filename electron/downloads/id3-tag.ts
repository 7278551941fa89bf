import { limits } from '../../shared/limits'
import { ACCEPT } from '../http/headers'
import type { EpisodeNeeds, Which } from './episode-downloads'
import { publisherOf } from './publisher'

const HEADER_BYTES = 10
/** A tag may hold a picture for each chapter. A larger one is read once the episode is saved. */
const LARGEST_TAG = 10 * 1024 * 1024

/** Ends the request, since the rest of the recording is not needed. */
class Enough extends Error {}

/** The length of the ID3v2 tag that a file starts with, or 0. Its size is written seven bits to a byte. */
function tagLengthIn(start: Buffer): number {
  if (start.toString('latin1', 0, 3) !== 'ID3') return 0
  return HEADER_BYTES + start.subarray(6, HEADER_BYTES).reduce((size, byte) => size * 128 + byte, 0)
}

/** Downloads a recording only as far as the end of its tag. Returns `null` if it has none, or the request fails. */
export async function fetchId3Tag(needs: EpisodeNeeds, { articleId, url }: Which): Promise<Buffer | null> {
  const feed = await publisherOf(needs, await needs.articles.reads.listed(articleId))
  if (!feed) return null
  const chunks: Uint8Array[] = []
  let received = 0
  let length = 0
  async function sink(chunk: Uint8Array): Promise<void> {
    chunks.push(chunk)
    received += chunk.length
    if (received < HEADER_BYTES) return
    length ||= tagLengthIn(Buffer.concat(chunks))
    if (received >= length || length > LARGEST_TAG) throw new Enough()
  }
  await needs.http
    .fetch({
      url,
      from: feed.url,
      login: feed.credentials,
      accept: ACCEPT.anything,
      maxBytes: limits.mediaBytes,
      requestOptions: { priority: 'user' },
      sink,
    })
    .catch((error: unknown) => {
      if (!(error instanceof Enough)) throw error
    })
  return length > 0 && received >= length ? Buffer.concat(chunks, length) : null
}
