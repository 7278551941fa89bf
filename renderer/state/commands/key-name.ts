type KeyPress = Pick<
  KeyboardEvent,
  'key' | 'code' | 'keyCode' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'getModifierState'
>

/** The key code of any press that an input method handles. */
const INPUT_METHOD = 229

/** The press that starts a composition, and on macOS the one that ends it, has key code 229 without `isComposing`. */
export const isForInputMethod = ({ isComposing, keyCode }: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean =>
  isComposing || keyCode === INPUT_METHOD

/** The punctuation keys that commands use, as a US keyboard types them without and with Shift. */
const US_SIGNS: Record<string, [string, string]> = { Slash: ['/', '?'], Comma: [',', '<'], Period: ['.', '>'] }

/** Arabic, Thai and Indian layouts have vowel marks on letter keys, and Arabic has its own question mark. */
const OTHER_SCRIPT = /^(?![\p{sc=Latin}µªº])[\p{L}\p{M}؟]/u

/** What each physical key types, on a Latin layout if the system has one. */
export type Layout = Pick<ReadonlyMap<string, string>, 'get'>

/** Turkish and Russian both have the full stop on the slash key. Only the layout map tells them apart. */
const hasLatinFullStop = (layout?: Layout): boolean =>
  layout?.get('Slash') === '.' && /^[a-z]$/.test(layout.get('KeyA') ?? '')

/** The character that a key types on a Latin layout. On other layouts, the US character in the same position. */
function meaningOf({ key, code, keyCode, shiftKey }: KeyPress, hasMod: boolean, layout?: Layout): string {
  const [, letter, digit] = /^Key(.)$|^Digit(.)$/.exec(code) ?? []
  // On AZERTY and Czech layouts a digit needs Shift, which nobody adds to Ctrl+1.
  if (digit && hasMod && !/^[\d,.]$/.test(key)) return digit
  if (OTHER_SCRIPT.test(key)) return letter ?? US_SIGNS[code]?.[Number(shiftKey)] ?? key
  // Russian and Hebrew layouts type a full stop with this key, and their slash is hard to reach.
  if (code === 'Slash' && !hasMod && key === (shiftKey ? ',' : '.') && !hasLatinFullStop(layout))
    return shiftKey ? '?' : '/'
  // Arabic layouts type brackets with shifted letter keys. Only the key code tells those from Dvorak's punctuation
  // keys.
  const isSignOnLetter = shiftKey && /^[^\p{L}/?]$/u.test(key) && keyCode === letter?.charCodeAt(0)
  return letter && isSignOnLetter ? letter : key
}

/** Any other key with Alt types a character, or opens a menu. */
const WITH_ALT: Record<string, string> = { ArrowLeft: 'Alt+Left', ArrowRight: 'Alt+Right' }

/** The name of a key press in the notation of `shared/commands.ts`. */
export function keyName(press: KeyPress, isMac: boolean, layout?: Layout): string | null {
  // Some layouts need AltGr for `/` and `?`. Windows may report it as Ctrl with Alt.
  if (press.getModifierState('AltGraph') || (press.ctrlKey && press.altKey))
    return /^\p{P}$/u.test(press.key) ? press.key : null
  if (isMac ? press.ctrlKey : press.metaKey) return null
  if (press.altKey) return press.shiftKey || press.metaKey ? null : (WITH_ALT[press.key] ?? null)

  const hasMod = isMac ? press.metaKey : press.ctrlKey
  const key = meaningOf(press, hasMod, layout)
  const isLetter = /^[a-z]$/i.test(key)
  if (hasMod) return isLetter ? `Mod+${press.shiftKey ? 'Shift+' : ''}${key.toUpperCase()}` : `Mod+${key}`
  if (key === ' ') return press.shiftKey ? 'Shift+Space' : 'Space'
  // The key that a Mac calls Delete.
  if (key === 'Backspace' && isMac) return 'Delete'
  // Shift decides the case, so that Caps Lock does not turn "add" into "mark all as read".
  if (isLetter) return press.shiftKey ? key.toUpperCase() : key.toLowerCase()
  return key
}
