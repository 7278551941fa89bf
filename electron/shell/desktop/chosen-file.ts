import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { inMegabytes, limits } from '../../../shared/limits'
import { t } from '../../../shared/translate'
import { Refusal } from '../../runtime/refusal'

export async function readChosenFile(
  path: string,
  maxBytes: number,
  tooLargeMessage: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const unreadable = (): never => {
    throw new Refusal(t('desktop.fileNotRead', { file: basename(path) }))
  }
  const { size } = await stat(path).catch(unreadable)
  if (size > maxBytes) throw new Refusal(tooLargeMessage)
  return new Uint8Array(await readFile(path).catch(unreadable))
}

export const readOpmlFile = (path: string): Promise<Uint8Array<ArrayBuffer>> =>
  readChosenFile(
    path,
    limits.documentBytes,
    t('desktop.fileTooLarge', { file: basename(path), megabytes: inMegabytes(limits.documentBytes) }),
  )
