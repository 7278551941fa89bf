import { type ReactNode, useState } from 'react'
import { readableAddress } from '../../../shared/readable-host'
import { BOOKMARKLET } from '../../../shared/saving'
import { t } from '../../../shared/translate'
import { saveAndOpen, saveForLater } from '../../state/articles/saving'
import { DialogButtons, DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog, type Dialog } from '../../state/dialogs/store'
import { reader } from '../../state/reader'
import { attempt, showToast } from '../../state/toasts'
import { Form, Problem, useWork } from '../../ui/controls/Form'

const copyBookmarklet = (): Promise<void> =>
  reader.copyText({ text: BOOKMARKLET }).then(() => showToast(t('saving.bookmarkletCopied')))

/** Asks for an address to save, or for confirmation of one that a browser has sent. */
export function SaveDialog({ request }: { request: Extract<Dialog, { kind: 'save' }> }): ReactNode {
  const { handedOver } = request
  const [address, setAddress] = useState('')
  const { busy, problem, run } = useWork()
  const close = (): void => closeDialog(request)
  return (
    <DialogFrame title={handedOver ? t('saving.ask') : t('saving.title')} size="medium">
      <Form
        aria-busy={busy}
        onSubmit={() => {
          if (handedOver) run(() => saveForLater({ url: handedOver, linkedFrom: 'web' }).then(close))
          else if (address.trim()) run(() => saveAndOpen(address, close))
        }}
      >
        <input
          className="input"
          inputMode="url"
          dir="ltr"
          autoFocus
          spellCheck={false}
          readOnly={busy || Boolean(handedOver)}
          aria-label={t('saving.address')}
          value={handedOver ? readableAddress(handedOver) : address}
          onChange={(event) => setAddress(event.target.value)}
        />
        <Problem>{problem}</Problem>
        {!handedOver && (
          <p className="hint">
            {t('saving.bookmarkletHint')}{' '}
            <button type="button" className="link-button" onClick={() => attempt(copyBookmarklet())}>
              {t('saving.copyBookmarklet')}
            </button>
          </p>
        )}
        <DialogButtons action={t('saving.saveThis')} />
      </Form>
    </DialogFrame>
  )
}
