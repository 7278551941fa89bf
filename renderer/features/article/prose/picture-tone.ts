/** How a picture should be shown on a dark page. */
type Tone =
  /** Lines, text and flat colours on white, which can be turned light on dark. */
  | 'diagram'
  /** Mostly pale, or white with shading that would look like a negative: it can only be dimmed. */
  | 'bright'
  /** Light lines on a transparent background, drawn for a dark page. */
  | 'light-ink'
  | 'ordinary'

const PAPER_LEVEL = 225
const PALE_LEVEL = 200
const MIN_PAPER = 0.4
/** A chart has a few flat colours. Pixels that are neither those nor white count as shading. */
const FLAT_COLOURS = 8
const MAX_SHADING = 0.1
/** A drawn face looks wrong when inverted. Charts use skin-like colours too, so a face must also have some shading. */
const FACE = { minSkin: 0.01, minShading: 0.05 }

/** Only pale skin is tested, since it resembles paper and inverting makes it darkest. */
const isPaleSkin = (red: number, green: number, blue: number): boolean =>
  red >= 230 && red - green >= 4 && red - green <= 50 && green >= blue && green - blue <= 40 && red - blue >= 10

/** Judges a sample of a picture's pixels, as RGBA. */
export function toneOf(pixels: Uint8ClampedArray): Tone {
  const total = pixels.length / 4
  const inks = new Map<number, number>()
  let [clear, white, pale, skin] = [0, 0, 0, 0]
  for (let at = 0; at < pixels.length; at += 4) {
    const [red = 0, green = 0, blue = 0, alpha = 0] = pixels.subarray(at, at + 4)
    const colour = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2)
    if (alpha < 128 || (red + green + blue) / 3 >= PALE_LEVEL) pale++
    if (alpha >= 128 && isPaleSkin(red, green, blue)) skin++
    if (alpha < 128) clear++
    else if (Math.min(red, green, blue) >= PAPER_LEVEL) white++
    else inks.set(colour, (inks.get(colour) ?? 0) + 1)
  }
  const ink = total - clear - white
  if (clear > total / 2 && white > 0 && ink < white / 50) return 'light-ink'
  if (clear + white < total * MIN_PAPER) return pale > total / 2 ? 'bright' : 'ordinary'
  const flat = [...inks.values()].toSorted((a, b) => b - a).slice(0, FLAT_COLOURS)
  const shading = ink - flat.reduce((sum, count) => sum + count, 0)
  const mayShowFace = skin >= total * FACE.minSkin && shading >= total * FACE.minShading
  return shading <= total * MAX_SHADING && !mayShowFace ? 'diagram' : 'bright'
}
