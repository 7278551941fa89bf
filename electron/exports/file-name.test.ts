import fc from 'fast-check'
import { expect, test } from 'vitest'
import { safeFileName } from './file-name'

test.each([
  ['Taking the pilot aboard', 'Taking the pilot aboard.md'],
  ['TCP/IP: what? <why> "how" *|\\', 'TCP IP what why how.md'],
  ['../../.bashrc', 'bashrc.md'],
  ['-rf', 'rf.md'],
  ['CON', 'CON_.md'],
  ['.nul.txt', 'nul_.txt.md'],
  ['To be continued... ', 'To be continued.md'],
  ['photo\u202egnp.exe', 'photo gnp.exe.md'],
  ['港の日誌', '港の日誌.md'],
  [' ?? ', 'Untitled.md'],
])('%j is saved as %j', (title, name) => expect(safeFileName(title, 'md')).toBe(name))

test('any title gives a short, visible name with no character or word that a platform reserves', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('.', ' ', '/', 'aux', 'COM1', '語'.repeat(90)))
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const name = safeFileName(pieces.join(''), 'epub')
      expect(name).toMatch(/^[^\s.-].*\.epub$/su)
      expect(name).not.toMatch(/[<>:"/\\|?*\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d) *\./iu)
      expect(Buffer.byteLength(`${name}.tmp`)).toBeLessThanOrEqual(143)
    }),
    { seed: 18, numRuns: 300 },
  )
})

test('bidi isolation marks stay out of a file’s name', () => {
  expect(safeFileName('نسخة \u20682026-06-03\u2069', 'homing')).toBe('نسخة 2026-06-03.homing')
})
