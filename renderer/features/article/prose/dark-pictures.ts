import { toneOf } from './picture-tone'

const SAMPLE_SIDE = 64
/** Emoji and icons are left alone, since they are too small to glare in a dark theme. */
const MIN_SIDE = 100

function setTone(picture: EventTarget | null): void {
  if (!(picture instanceof HTMLImageElement) || picture.dataset.tone || picture.matches('.formula')) return
  if (Math.max(picture.naturalWidth, picture.naturalHeight) < MIN_SIDE) return
  const canvas = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE).getContext('2d', { willReadFrequently: true })
  if (!canvas) return
  // Smoothing would blend thin lines into shades.
  canvas.imageSmoothingEnabled = false
  canvas.drawImage(picture, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE)
  try {
    picture.dataset.tone = toneOf(canvas.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data)
  } catch {
    // The browser forbids reading the pixels of some images, such as an SVG that contains HTML.
    picture.dataset.tone = 'bright'
  }
}

/** In a dark theme, sets the `data-tone` by which CSS dims or inverts each picture. */
export function toneDownPictures(prose: HTMLElement, signal: AbortSignal): void {
  const pictures = [...prose.querySelectorAll('img')]
  // Pictures come from another origin, so a canvas can read them only if they are requested with CORS.
  for (const picture of pictures) picture.crossOrigin = 'anonymous'
  const dark = matchMedia('(prefers-color-scheme: dark)')
  const isDark = (): boolean => {
    const { theme } = document.documentElement.dataset
    return theme === 'system' ? dark.matches : theme === 'dark' || theme === 'black'
  }
  const setAllTones = (): void => pictures.filter(({ complete }) => complete && isDark()).forEach(setTone)
  prose.addEventListener('load', ({ target }) => isDark() && setTone(target), { capture: true, signal })
  dark.addEventListener('change', setAllTones, { signal })
  const themes = new MutationObserver(setAllTones)
  themes.observe(document.documentElement, { attributeFilter: ['data-theme'] })
  signal.addEventListener('abort', () => themes.disconnect())
}
