import { t } from '../../../shared/translate'
import { queueDialog } from '../../state/dialogs/store'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'

/** A web page can hand over an address, so nothing is fetched until the user agrees. */
export async function askAboutHandovers(): Promise<void> {
  for (const handover of await reader.takeHandovers()) {
    if (handover.kind === 'address') queueDialog({ kind: 'add', handedOver: handover.url })
    if (handover.kind === 'page') queueDialog({ kind: 'save', handedOver: handover.url })
    if (handover.kind === 'restored') showToast(t('desktop.restored', { file: handover.name }))
    if (handover.kind === 'opml')
      queueDialog({ kind: 'askImport', name: handover.name, bytes: new Uint8Array(handover.bytes) })
  }
}
