import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import type { Handler, Reply } from './web'

// Both were made with FFmpeg's `sine` and `anullsrc` sources.
const file = (name: string): Buffer => readFileSync(new URL(`recordings/${name}`, import.meta.url))

export interface Recording extends Reply {
  type: string
  body: Buffer
}

/** About five minutes of MP3, made by repeating the frames of a short file. */
export const mp3 = (): Recording => ({ type: 'audio/mpeg', body: Buffer.concat(Array(146).fill(file('tone.mp3'))) })

/** Five minutes of AAC in an MP4 container. */
export const aac = (): Recording => ({ type: 'audio/mp4', body: file('silence.m4a') })

/** Serves byte ranges, as a podcast host does. With `breaksAt`, the connection is cut shortly after that byte. */
export const streamed =
  ({ type, body }: Recording, breaksAt = Infinity): Handler =>
  ({ headers }, response) => {
    const from = Number(/^bytes=(\d+)-/.exec(headers.range ?? '')?.[1] ?? 0)
    response.writeHead(headers.range ? 206 : 200, {
      'content-type': type,
      'accept-ranges': 'bytes',
      etag: '"1"',
      'content-length': body.length - from,
      ...(headers.range && { 'content-range': `bytes ${from}-${body.length - 1}/${body.length}` }),
    })
    if (breaksAt >= body.length) response.end(body.subarray(from))
    else response.write(body.subarray(from, breaksAt), () => setTimeout(() => response.destroy(), 100))
  }

/** Loads a recording in the window. Returns its length in seconds, or `null` if it cannot be loaded. */
export const audioDuration = (page: Page, url: string): Promise<number | null> =>
  page.evaluate((source) => {
    const audio = new Audio(source)
    return new Promise<number | null>((resolve) => {
      audio.onloadedmetadata = () => resolve(audio.duration)
      audio.onerror = () => resolve(null)
    })
  }, url)
