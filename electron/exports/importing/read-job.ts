import type { Words } from '../../../shared/translate'
import type { Findings } from './findings'

/**
 * The worker's entry point. It loads the parsers on first use, and returns a refusal as data because errors lose their
 * class between threads.
 */
export async function readImport(bytes: Uint8Array): Promise<Findings | { refusal: Words }> {
  const { readImportFile } = await import('./read-file')
  const { Refusal } = await import('../../runtime/refusal')
  try {
    return readImportFile(bytes)
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.words }
    throw error
  }
}
