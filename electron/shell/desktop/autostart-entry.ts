import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { t } from '../../../shared/translate'

/** The Desktop Entry format escapes twice: once for the quoted argument, and once for the value that holds it. */
const quote = (argument: string): string =>
  `"${argument.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%').replaceAll('\n', '\\n')

const entryFor = (exec: string): string => `[Desktop Entry]
Type=Application
Name=${t('common.appName')}
Comment=${t('entry.comment')}
Icon=homing
${exec}
`

/** Keeps an XDG autostart file that runs `command`, or removes it given `null`. */
export async function setAutostartEntry(path: string, command: string[] | null): Promise<void> {
  if (!command) return rm(path, { force: true })
  const exec = `Exec=${command.map(quote).join(' ')}`
  // The desktop's settings disable an entry by adding a line to it, so a file with the right command is not rewritten.
  if ((await readFile(path, 'utf8').catch(() => '')).split('\n').includes(exec)) return
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, entryFor(exec))
}
