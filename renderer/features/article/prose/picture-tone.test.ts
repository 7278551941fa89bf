import { expect, test } from 'vitest'
import { toneOf } from './picture-tone'

const [WHITE, BLACK, CLEAR, BLUE] = [
  [255, 255, 255, 255],
  [0, 0, 0, 255],
  [0, 0, 0, 0],
  [30, 90, 200, 255],
]
const PEACH = [255, 235, 208, 255]
const shaded = (at: number) => [60 + (at % 150), 40 + (at % 90), 20 + (at % 70), 255]
const picture = (pixel: (at: number) => number[]) =>
  Uint8ClampedArray.from(Array.from({ length: 1000 }, (_, at) => pixel(at)).flat())

test.each([
  ['lines on white', 'diagram', (at) => (at < 80 ? BLACK : WHITE)],
  ['lines on a transparent ground', 'diagram', (at) => (at < 80 ? BLACK : CLEAR)],
  ['a bar chart', 'diagram', (at) => (at < 400 ? BLUE : WHITE)],
  ['a product on white', 'bright', (at) => (at < 350 ? shaded(at) : WHITE)],
  ['a drawn face', 'bright', (at) => (at < 80 ? shaded(at) : at < 110 ? PEACH : WHITE)],
  ['a flow chart with a peach box', 'diagram', (at) => (at < 80 ? BLACK : at < 110 ? PEACH : WHITE)],
  ['soft lines on white', 'diagram', (at) => (at < 80 ? shaded(at) : WHITE)],
  ['pastel boxes', 'bright', (at) => (at < 800 ? [255, 240, 200, 255] : WHITE)],
  ['white lines on a transparent ground', 'light-ink', (at) => (at < 80 ? WHITE : CLEAR)],
  ['a photograph with some sky', 'ordinary', (at) => (at < 800 ? shaded(at) : WHITE)],
  ['a dark screenshot', 'ordinary', (at) => (at < 80 ? WHITE : BLACK)],
])('%s is %s', (_, tone, pixel) => expect(toneOf(picture(pixel))).toBe(tone))
