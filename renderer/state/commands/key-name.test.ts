import { expect, test } from 'vitest'
import { isForInputMethod, keyName } from './key-name'

/** `pressed` is the modifiers and the physical key's code, such as `Ctrl+Shift+KeyN`. */
function nameOf(pressed: string, key: string, keyCode: number, isMac = false, layout?) {
  const parts = pressed.split('+')
  const [ctrlKey, metaKey, altKey, shiftKey] = ['Ctrl', 'Cmd', 'Alt', 'Shift'].map((name) => parts.includes(name))
  const getModifierState = (name: string) => parts.includes(name)
  return keyName(
    { key, code: parts.at(-1), keyCode, ctrlKey, metaKey, altKey, shiftKey, getModifierState },
    isMac,
    layout,
  )
}

// The keys and key codes are those that Chromium reports under X11 with each layout.
test.each([
  ['US', 'KeyJ', 'j', 74, 'j'],
  ['US', 'Shift+KeyA', 'A', 65, 'A'],
  ['US under Caps Lock', 'KeyA', 'A', 65, 'a'],
  ['US', 'Shift+Slash', '?', 191, '?'],
  ['US', 'Ctrl+KeyK', 'k', 75, 'Mod+K'],
  ['US', 'Ctrl+Shift+KeyN', 'N', 78, 'Mod+Shift+N'],
  ['US', 'Alt+KeyF', 'f', 70, null],
  ['US', 'Ctrl+Alt+Shift+KeyA', 'A', 65, null],
  ['US', 'Ctrl+Alt+Delete', 'Delete', 46, null],
  ['Russian', 'KeyJ', 'о', 74, 'j'],
  ['Russian', 'Shift+KeyA', 'Ф', 65, 'A'],
  ['Russian', 'Slash', '.', 191, '/'],
  ['Russian', 'Shift+Slash', ',', 191, '?'],
  ['Russian', 'Shift+Digit7', '?', 55, '?'],
  ['Russian', 'Ctrl+KeyK', 'л', 75, 'Mod+K'],
  ['Russian', 'Ctrl+Comma', 'б', 188, 'Mod+,'],
  ['Russian', 'Ctrl+Period', 'ю', 190, 'Mod+.'],
  ['Arabic', 'KeyB', '\ufefb', 66, 'b'],
  ['Arabic', 'Shift+KeyA', '\u0650', 65, 'A'],
  ['Arabic', 'Shift+KeyC', '}', 67, 'C'],
  ['Arabic', 'Shift+KeyU', '`', 85, 'U'],
  ['Arabic', 'Shift+KeyL', '/', 76, '/'],
  ['Arabic', 'Slash', 'ظ', 191, '/'],
  ['Arabic', 'Shift+Slash', '؟', 191, '?'],
  ['Persian', 'Ctrl+Digit1', '۱', 49, 'Mod+1'],
  ['Greek', 'KeyM', 'μ', 77, 'm'],
  ['Hebrew', 'KeyJ', 'ח', 74, 'j'],
  ['Hebrew', 'KeyQ', '/', 81, '/'],
  ['AZERTY', 'KeyQ', 'a', 65, 'a'],
  ['AZERTY', 'KeyZ', 'w', 87, 'w'],
  ['AZERTY', 'Semicolon', 'm', 77, 'm'],
  ['AZERTY', 'KeyM', ',', 188, ','],
  ['AZERTY', 'Shift+KeyM', '?', 188, '?'],
  ['AZERTY', 'Shift+Period', '/', 191, '/'],
  ['AZERTY', 'Ctrl+Digit1', '&', 49, 'Mod+1'],
  ['AZERTY', 'Ctrl+KeyM', ',', 188, 'Mod+,'],
  ['German', 'KeyZ', 'y', 89, 'y'],
  ['German', 'Shift+Digit7', '/', 55, '/'],
  ['German', 'Shift+Minus', '?', 219, '?'],
  ['German', 'AltGraph+KeyM', 'µ', 77, null],
  ['Dvorak', 'Shift+KeyZ', ':', 186, ':'],
  ['BÉPO', 'KeyZ', 'à', 90, 'à'],
])('on the %s layout, %s (“%s”, code %i) is named %s', (_layout, pressed, key, keyCode, name) => {
  expect(nameOf(pressed, key, keyCode)).toBe(name)
})

test('punctuation typed with AltGr is recognised, also where that is reported as Ctrl with Alt', () => {
  expect([nameOf('AltGraph+KeyQ', '/', 81), nameOf('Ctrl+Alt+KeyW', '?', 87)]).toEqual(['/', '?'])
})

test.each([
  ['Turkish', { KeyA: 'a', Slash: '.' }, '.'],
  ['Russian', { KeyA: 'ф', Slash: '.' }, '/'],
  ['Russian beside US', { KeyA: 'a', Slash: '/' }, '/'],
])('on the %s layout (%j), a full stop typed on the Slash key is named %s', (_layout, keys, name) => {
  expect(nameOf('Slash', '.', 191, false, new Map(Object.entries(keys)))).toBe(name)
})

test('a Mac has Cmd for Ctrl, and Backspace for Delete', () => {
  expect(nameOf('Cmd+KeyK', 'k', 75, true)).toBe('Mod+K')
  expect(nameOf('Ctrl+KeyK', 'k', 75, true)).toBeNull()
  expect(nameOf('Backspace', 'Backspace', 8, true)).toBe('Delete')
})

test('a key press belongs to the input method during a composition, and when it starts or ends one', () => {
  expect(isForInputMethod({ isComposing: true, keyCode: 13 })).toBe(true)
  expect(isForInputMethod({ isComposing: false, keyCode: 229 })).toBe(true)
  expect(isForInputMethod({ isComposing: false, keyCode: 13 })).toBe(false)
})
