import { X } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type CSSProperties, type ReactNode, useState } from 'react'
import { t } from '../../../../shared/translate'
import { IconButton } from '../../../ui/controls/IconButton'

/** Shows a picture fitted to the window. A click switches to its actual size. */
export function EnlargedPicture({ picture, onClose }: { picture: HTMLImageElement; onClose: () => void }): ReactNode {
  const [isWhole, setIsWhole] = useState(true)
  const caption = picture.title || picture.alt
  const { naturalWidth, naturalHeight } = picture
  const shape = { '--own-width': naturalWidth, '--ratio': naturalWidth / naturalHeight } as CSSProperties
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Content
          className="enlarged"
          aria-describedby={undefined}
          onKeyDown={(event) => event.stopPropagation()}
          onClick={({ target, currentTarget }) => target === currentTarget && onClose()}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            picture.closest<HTMLElement>('a, [tabindex]')?.focus({ preventScroll: true })
          }}
        >
          <button
            className="enlarged-picture"
            aria-label={t('article.actualSize')}
            aria-pressed={!isWhole}
            onClick={() => setIsWhole(!isWhole)}
          >
            <img src={picture.src} alt={picture.alt} style={shape} />
          </button>
          <Dialog.Title className={caption ? 'enlarged-caption' : 'visually-hidden'} dir="auto">
            {caption || t('article.picture')}
          </Dialog.Title>
          <IconButton className="enlarged-close" icon={X} label={t('common.close')} onClick={onClose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
