import { readFileSync } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'
import { Readable } from 'node:stream'
import { mediaFileOf, pictureUrlOf } from '../../../shared/local-addresses'
import type { Settings } from '../../../shared/settings'
import { currentLanguage } from '../../../shared/translate'
import type { Engine } from '../../engine/ports'
import { APP_FILES, APP_ORIGIN, CONTENT_SECURITY_POLICY } from './app-page'
import { byteRange } from './byte-range'

export interface LocalSources {
  /** The built renderer. */
  appFolder: string
  theme(): Settings['theme']
  engine(): Promise<Pick<Engine, 'picture' | 'mediaFile'>>
}

export interface LocalReply {
  statusCode: number
  headers: Record<string, string>
  data: Readable
}

const APP_FILE_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

/** For what came from the web. An SVG runs and loads nothing in an `img`; with these it cannot anywhere else. */
const INERT = {
  'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
  'x-content-type-options': 'nosniff',
}

export const emptyReply = (statusCode: number, headers = {}): LocalReply => ({
  statusCode,
  headers,
  data: Readable.from([]),
})

const wholeReply = (bytes: Uint8Array, headers: LocalReply['headers']): LocalReply => ({
  statusCode: 200,
  headers,
  data: Readable.from([bytes], { objectMode: false }),
})

const typeIf = (kind: RegExp, type: string): string => (kind.test(type) ? type : 'application/octet-stream')

/** The page learns its language and theme from this, since a call would have to wait for the library to open. */
function withPreferences(page: Buffer, theme: Settings['theme']): Buffer {
  const { tag, direction, locale } = currentLanguage()
  const opening = `<html lang="${tag}" dir="${direction}" data-locale="${locale}" data-theme="${theme}">`
  return Buffer.from(page.toString().replace('<html lang="en">', opening))
}

/** Synchronous, since a launch waits for these few small files, and each turn of its event loop is slow. */
function readIfThere(path: string): Buffer | null {
  try {
    return readFileSync(path)
  } catch {
    return null
  }
}

function appFile({ appFolder: folder, theme }: LocalSources, address: string): LocalReply {
  const path = join(folder, new URL(address).pathname)
  const type = path.startsWith(folder + sep) && APP_FILE_TYPES[extname(path)]
  const bytes = type && readIfThere(path)
  if (!bytes) return emptyReply(404)
  return wholeReply(path.endsWith('.html') ? withPreferences(bytes, theme()) : bytes, {
    'content-type': type,
    'content-security-policy': CONTENT_SECURITY_POLICY,
  })
}

const CHUNK_BYTES = 256 * 1024

async function readChunk(path: string, position: number, length: number): Promise<Buffer> {
  await using file = await open(path)
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), { position })
  if (bytesRead === 0) throw new Error(`${path} has become shorter`)
  return buffer.subarray(0, bytesRead)
}

/**
 * The file is open only while a chunk is read. A paused player holds its stream for hours, and Windows could then
 * neither delete the episode nor restore a backup.
 */
async function* chunksOf(path: string, { start, end }: { start: number; end: number }): AsyncGenerator<Buffer> {
  for (let position = start; position <= end;) {
    const chunk = await readChunk(path, position, Math.min(CHUNK_BYTES, end + 1 - position))
    position += chunk.length
    yield chunk
  }
}

async function mediaFile(file: { path: string; type: string }, rangeHeader: string | undefined): Promise<LocalReply> {
  const size = (await stat(file.path).catch(() => null))?.size
  if (size === undefined) return emptyReply(404)
  const range = byteRange(rangeHeader, size)
  if (range === 'unsatisfiable') return emptyReply(416, { 'content-range': `bytes */${size}` })

  const part = range === 'whole' ? undefined : range
  return {
    statusCode: part ? 206 : 200,
    headers: {
      ...INERT,
      'content-type': typeIf(/^(audio|video)\/[\w.+-]+$/, file.type),
      'accept-ranges': 'bytes',
      'content-length': String(part ? part.end - part.start + 1 : size),
      ...(part && { 'content-range': `bytes ${part.start}-${part.end}/${size}` }),
    },
    data: Readable.from(chunksOf(file.path, part ?? { start: 0, end: size - 1 }), { objectMode: false }),
  }
}

/** Answers a request on the app's own scheme: a file of the window, a stored picture, or saved media. */
export async function localReply(url: string, range: string | undefined, sources: LocalSources): Promise<LocalReply> {
  if (url.startsWith(APP_FILES)) return appFile(sources, url)

  const pictureUrl = pictureUrlOf(url)
  if (pictureUrl) {
    const picture = await (await sources.engine()).picture(pictureUrl)
    if (!picture) return emptyReply(404)
    return wholeReply(picture.bytes, {
      ...INERT,
      'content-type': typeIf(/^image\/[\w.+-]+$/, picture.type),
      // The window reads a picture's pixels, to tell a white diagram from a photograph.
      'access-control-allow-origin': APP_ORIGIN,
    })
  }

  const fileName = mediaFileOf(url)
  const file = fileName && (await (await sources.engine()).mediaFile(fileName))
  return file ? mediaFile(file, range) : emptyReply(404)
}
