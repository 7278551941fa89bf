import { hash } from 'node:crypto'
import { pictureUrlOf } from '../../../shared/local-addresses'
import { type Element, forEachElement } from '../../markup/tree'
import { unlessAborted } from '../../runtime/progress'
import type { Picture } from '../../storage/text-store/model'
import type { ZipWriter } from './zip-writer'

/**
 * The picture types that every e-reader shows. SVG is left out because one from the web is rarely valid by EPUB's
 * rules.
 */
const EXTENSIONS = new Map([
  ['image/png', 'png'],
  ['image/jpeg', 'jpg'],
  ['image/gif', 'gif'],
])
/** How many pictures are loaded in parallel, and so are in memory at once. */
const PICTURES_AT_ONCE = 4

export interface PictureSource {
  picture(url: string): Promise<Picture | null>
  /** Converts a picture of any other type to PNG or JPEG. */
  redraw(picture: Picture): Promise<Picture | null>
}

function inlinePicture(address: string): Picture | null {
  const [, type, encoding = '', body = ''] = /^data:(image\/[\w+.-]+)([^,]*),(.*)$/is.exec(address) ?? []
  if (!type) return null
  const unescaped = (): string =>
    body.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
  const bytes = encoding.endsWith(';base64') ? Buffer.from(body, 'base64') : Buffer.from(unescaped(), 'latin1')
  // A data URL may name the wrong type, so the type is left unknown, which makes `load` convert the picture.
  return { bytes, type: type.includes('svg') ? 'image/svg+xml' : 'application/octet-stream' }
}

/** Writes each picture into the book once, and keeps only its file name in memory. */
export class BookPictures {
  readonly files: { file: string; type: string }[] = []
  missing = 0
  private readonly fileByAddress = new Map<string, string | null>()

  constructor(
    private readonly zip: ZipWriter,
    private readonly source: PictureSource,
    private readonly signal: AbortSignal,
  ) {}

  /** Adds a text's pictures to the book. Returns the file name for each `src` that could be loaded. */
  async addFrom(text: Element): Promise<Map<string, string>> {
    const keys = new Map<string, string>()
    forEachElement(text, ({ name, attribs: { src } }) => {
      if (name === 'img' && src) keys.set(src, hash('sha1', src, 'base64'))
    })
    const wanted = [...keys].filter(([, key]) => !this.fileByAddress.has(key))
    while (wanted.length > 0) {
      const loading = wanted.splice(0, PICTURES_AT_ONCE).map(async ([src, key]) => [key, await this.load(src)] as const)
      for (const [key, picture] of await unlessAborted(this.signal, Promise.all(loading))) {
        this.fileByAddress.set(key, await this.store(picture))
      }
    }
    const files = [...keys].map(([src, key]) => [src, this.fileByAddress.get(key)] as const)
    return new Map(files.filter((pair): pair is [string, string] => Boolean(pair[1])))
  }

  private async load(src: string): Promise<Picture | null> {
    const url = pictureUrlOf(src)
    const picture = url ? await this.source.picture(url) : inlinePicture(src)
    return picture && !EXTENSIONS.has(picture.type) ? this.source.redraw(picture) : picture
  }

  private async store(picture: Picture | null): Promise<string | null> {
    const extension = picture && EXTENSIONS.get(picture.type)
    if (!extension) {
      this.missing++
      return null
    }
    const file = `picture-${this.files.length + 1}.${extension}`
    await this.zip.add(`book/${file}`, picture.bytes, 'store')
    this.files.push({ file, type: picture.type })
    return file
  }
}
