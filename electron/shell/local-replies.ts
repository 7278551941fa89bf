import { createReadStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'
import { Readable } from 'node:stream'
import { mediaFileOf, pictureUrlOf } from '../../shared/local-addresses'
import type { Engine } from '../engine-ports'
import { APP_FILES, CONTENT_SECURITY_POLICY } from './app-page'
import { byteRange } from './byte-range'

export interface LocalSources {
  /** The built renderer. */
  appFolder: string
  engine(): Promise<Pick<Engine, 'picture' | 'mediaFile'>>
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

const notFound = (): Response => new Response(null, { status: 404 })
const typeIf = (kind: RegExp, type: string): string => (kind.test(type) ? type : 'application/octet-stream')

async function appFile(folder: string, address: string): Promise<Response> {
  const path = join(folder, new URL(address).pathname)
  const type = path.startsWith(folder + sep) && APP_FILE_TYPES[extname(path)]
  const bytes = type && (await readFile(path).catch(() => null))
  if (!bytes) return notFound()
  return new Response(bytes, { headers: { 'content-type': type, 'content-security-policy': CONTENT_SECURITY_POLICY } })
}

async function mediaFile(file: { path: string; type: string }, rangeHeader: string | null): Promise<Response> {
  const size = (await stat(file.path).catch(() => null))?.size
  if (size === undefined) return notFound()
  const range = byteRange(rangeHeader, size)
  if (range === 'unsatisfiable')
    return new Response(null, { status: 416, headers: { 'content-range': `bytes */${size}` } })

  const part = range === 'whole' ? undefined : range
  return new Response(Readable.toWeb(createReadStream(file.path, part)) as ReadableStream, {
    status: part ? 206 : 200,
    headers: {
      ...INERT,
      'content-type': typeIf(/^(audio|video)\/[\w.+-]+$/, file.type),
      'accept-ranges': 'bytes',
      'content-length': String(part ? part.end - part.start + 1 : size),
      ...(part && { 'content-range': `bytes ${part.start}-${part.end}/${size}` }),
    },
  })
}

/** Answers a request on the app's own scheme: a file of the window, a stored picture, or saved media. */
export async function localReply({ url, headers }: Request, { appFolder, engine }: LocalSources): Promise<Response> {
  if (url.startsWith(APP_FILES)) return appFile(appFolder, url)

  const pictureUrl = pictureUrlOf(url)
  if (pictureUrl) {
    const picture = await (await engine()).picture(pictureUrl)
    if (!picture) return notFound()
    const type = typeIf(/^image\/[\w.+-]+$/, picture.type)
    return new Response(picture.bytes as Uint8Array<ArrayBuffer>, { headers: { ...INERT, 'content-type': type } })
  }

  const fileName = mediaFileOf(url)
  const file = fileName && (await engine()).mediaFile(fileName)
  return file ? mediaFile(file, headers.get('range')) : notFound()
}
