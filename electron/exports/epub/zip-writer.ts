import * as zip from '@zip.js/zip.js/lib/zip-core-custom.js'
import { t } from '../../../shared/translate'
import { Refusal } from '../../runtime/refusal'

const OPTIONS: zip.ZipWriterConstructorOptions = {
  // Many e-readers cannot read ZIP's 64-bit extension.
  zip64: false,
  // Java's `ZipInputStream` refuses an uncompressed entry whose size comes after its data.
  dataDescriptor: false,
  // EPUB allows no extra field on its first entry.
  extendedTimestamp: false,
  useWebWorkers: false,
}

function explainSizeLimit(error: unknown): never {
  const isTooLarge = error instanceof Error && error.message === zip.ERR_UNSUPPORTED_FORMAT
  throw isTooLarge ? new Refusal(t('export.bookTooLarge')) : error
}

/** Writes a ZIP file entry by entry, in the form that EPUB and e-readers require. */
export class ZipWriter {
  private readonly writer: zip.ZipWriter<unknown>

  constructor(write: (bytes: Uint8Array) => Promise<void>) {
    this.writer = new zip.ZipWriter(new WritableStream({ write }), OPTIONS)
  }

  async add(name: string, content: string | Uint8Array, how: 'store' | 'compress'): Promise<void> {
    const reader = new zip.Uint8ArrayReader(typeof content === 'string' ? Buffer.from(content) : content)
    await this.writer.add(name, reader, { level: how === 'store' ? 0 : 6 }).catch(explainSizeLimit)
  }

  async finish(): Promise<void> {
    await this.writer.close().catch(explainSizeLimit)
  }
}
