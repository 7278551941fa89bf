import { pictureUrlOf } from '../../../../shared/local-addresses'
import { t } from '../../../../shared/translate'
import { reader } from '../../../state/reader'
import { leaveOutOfText } from '../text/text-map'

const MIN_ENLARGED_WIDTH = 150
const PICTURE_FILE = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:$|[?#])/i
const MIN_HOVER_WORDS = 4

function placeholderFor({ alt }: HTMLImageElement): HTMLElement {
  const placeholder = leaveOutOfText(document.createElement('span'))
  placeholder.className = 'missing-picture'
  placeholder.role = 'img'
  placeholder.ariaLabel = placeholder.textContent = alt.trim() || t('article.missingPicture')
  return placeholder
}

/** Replaces a picture that fails to load with its alt text, and restores the picture once it has been downloaded. */
export function replaceMissingPictures(
  prose: HTMLElement,
  signal: AbortSignal,
  onChange: (missing: number) => void,
): void {
  const missing = new Map<HTMLImageElement, HTMLElement>()
  const replace = ({ target }: Event): void => {
    if (!(target instanceof HTMLImageElement)) return
    const placeholder = placeholderFor(target)
    missing.set(target, placeholder)
    target.replaceWith(placeholder)
    onChange(missing.size)
  }
  prose.addEventListener('error', replace, { capture: true, signal })
  const stopListening = reader.onEvent((event) => {
    if (event.type !== 'picture') return
    for (const [picture, placeholder] of missing) {
      const address = picture.getAttribute('src') ?? ''
      if (pictureUrlOf(address) !== event.url) continue
      missing.delete(picture)
      placeholder.replaceWith(picture)
      picture.src = address
      onChange(missing.size)
    }
  })
  signal.addEventListener('abort', () => stopListening())
}

/** A click enlarges a picture that has no link, or that links to a picture file. */
export function canEnlarge(target: EventTarget | null): target is HTMLImageElement {
  if (!(target instanceof HTMLImageElement) || target.matches('.formula')) return false
  const href = target.closest('a')?.href
  return target.naturalWidth >= MIN_ENLARGED_WIDTH && (!href || PICTURE_FILE.test(href))
}

export function offerEnlarging({ target }: Event): void {
  if (!canEnlarge(target)) return
  target.classList.add('enlargeable')
  if (target.closest('a')) return
  target.tabIndex = 0
  // An empty description marks a picture as decoration, which cannot take the focus.
  if (!target.alt.trim()) target.alt = t('article.picture')
}

/** Shows a picture's `title` as a caption. Web comics put a joke there, which is otherwise visible only on hover. */
export function showHoverTexts(prose: HTMLElement): void {
  const pictures = prose.querySelectorAll<HTMLImageElement>('img[title]')
  const written = pictures.length > 0 ? prose.textContent : ''
  for (const picture of pictures) {
    const title = picture.title.trim()
    // Blog engines fill the attribute with the file's name, or repeat the description.
    const isSentence =
      /[.!?…。！？]["')”]?$/.test(title) || (title !== picture.alt && title.split(' ').length >= MIN_HOVER_WORDS)
    const isSmall = picture.width > 0 && picture.hasAttribute('width') && picture.width < MIN_ENLARGED_WIDTH
    if (!isSentence || isSmall || written.includes(title)) continue
    const note = Object.assign(document.createElement('span'), { className: 'hover-text', textContent: title })
    ;(picture.closest('a') ?? picture).after(leaveOutOfText(note))
  }
}
