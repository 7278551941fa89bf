import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { SAVE_SCHEME } from '../../../shared/saving'

/** Something that the user asked Homing to open. */
export type Target =
  /** `page` came by the bookmarklet's link, which any site can trigger. */
  | { kind: 'address' | 'page'; url: string }
  /** From `homing save`, which needs no further consent. */
  | { kind: 'page to save'; url: string }
  | { kind: 'file'; path: string }

export type SaveCommand = { action: 'save'; urls: string[]; json: boolean }
export type ReadCommand =
  | { action: 'search'; words: string; limit: number; json: boolean }
  | { action: 'show'; id: number; json: boolean }

export type CommandLine =
  | { action: 'help' }
  | { action: 'version' }
  | { action: 'misused' }
  | { action: 'open'; targets: Target[] }
  | SaveCommand
  | ReadCommand

/** Electron's own options whose value is the next argument. */
const TAKES_A_VALUE = ['-r', '--require']
const WEB_LINK = /^(https?:\/\/|feeds?:)./i
const BARE_ADDRESS = /^(localhost|[\p{L}\d-]+(\.[\p{L}\d-]+)+)(:\d+)?([/?#]|$)/iu
const OPML_NAME = /\.(opml|xml)$/i

const DEFAULT_LIMIT = 50

/** Reads a link that the system passed to Homing. `null` for a bookmarklet link that names no web page. */
export function targetOfLink(link: string): Target | null {
  const url = URL.parse(link)
  if (url?.protocol !== `${SAVE_SCHEME}:`) return { kind: 'address', url: link }
  const page = URL.parse(url.searchParams.get('url') ?? '')
  if (!page || !/^https?:$/.test(page.protocol)) return null
  // In the confirmation dialog, a user name before an @ could be mistaken for the host.
  return { kind: 'page', url: Object.assign(page, { username: '', password: '' }).href }
}

function targetOf(argument: string, folder: string, isFile: (path: string) => boolean): Target | null {
  if (WEB_LINK.test(argument) || argument.toLowerCase().startsWith(`${SAVE_SCHEME}:`)) return targetOfLink(argument)
  let path: string
  try {
    // File managers pass file: links.
    path = /^file:/i.test(argument) ? fileURLToPath(argument) : resolve(folder, argument)
  } catch {
    return null
  }
  if (isFile(path)) return { kind: 'file', path }
  // "example.org/feed.xml" is an address, while "mistyped.opml" is a file that the user should hear is missing.
  const looksLikeFile = OPML_NAME.test(argument)
  if (BARE_ADDRESS.test(argument) && (!looksLikeFile || argument.includes('/')))
    return { kind: 'address', url: argument }
  return looksLikeFile ? { kind: 'file', path } : null
}

interface Launch {
  /** The arguments after the program's name. */
  args: string[]
  /** Under a plain Electron, the first argument that is no option is the app's own folder. */
  hasAppPath: boolean
  folder: string
  isFile(path: string): boolean
}

/** `rest` is the arguments after the command's name. A word with one dash is no option: a search excludes it. */
function commandOf(name: string, rest: string[], all: string[]): CommandLine | null {
  const json = all.includes('--json')
  const limitAt = rest.indexOf('--limit')
  const given = limitAt >= 0 ? rest[limitAt + 1] : all.findLast((arg) => arg.startsWith('--limit='))?.split('=')[1]
  const limit = limitAt >= 0 || given !== undefined ? Number(given) : DEFAULT_LIMIT
  const words = rest.filter((arg, index) => !arg.startsWith('--') && rest[index - 1] !== '--limit')
  const typed = words.join(' ').trim()
  const misused = { action: 'misused' } as const
  if (name === 'save') return typed ? { action: name, urls: words, json } : misused
  if (name === 'show') return /^\d{1,15}$/.test(typed) ? { action: name, id: Number(typed), json } : misused
  if (name !== 'search') return null
  return typed && Number.isSafeInteger(limit) && limit > 0 ? { action: name, words: typed, limit, json } : misused
}

export function readCommandLine({ args, hasAppPath, folder, isFile }: Launch): CommandLine {
  if (args.includes('--help') || args.includes('-h')) return { action: 'help' }
  if (args.includes('--version') || args.includes('-v')) return { action: 'version' }
  const operands = args.filter((arg, index) => !arg.startsWith('-') && !TAKES_A_VALUE.includes(args[index - 1] ?? ''))
  const given = operands.slice(hasAppPath ? 1 : 0)
  const [name = ''] = given
  const command = commandOf(name, args.slice(args.indexOf(name) + 1), args)
  return command ?? { action: 'open', targets: given.flatMap((arg) => targetOf(arg, folder, isFile) ?? []) }
}

export const pagesToSave = (targets: Target[]): string[] =>
  targets.flatMap((each) => (each.kind === 'page to save' ? each.url : []))

/** The options to pass on to a new launch. One whose value is the next argument would swallow another in its place. */
export const lastingOptions = (args: string[]): string[] =>
  args.filter((arg) => /^--./.test(arg) && !TAKES_A_VALUE.includes(arg))

/** The arguments that `readCommandLine` reads as these targets. */
export function argumentsFor(targets: Target[]): string[] {
  const pages = pagesToSave(targets)
  if (pages.length > 0) return ['save', ...pages]
  return targets.map((target) => {
    if (target.kind === 'file') return target.path
    return target.kind === 'page' ? `${SAVE_SCHEME}:?url=${encodeURIComponent(target.url)}` : target.url
  })
}
