import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { DialogButtons, DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog, type Dialog } from '../../state/dialogs/store'
import { attempt } from '../../state/toasts'
import { acceptNotice } from '../../state/web-archive/look-ups'
import { WebArchiveNotice } from '../../state/web-archive/WebArchiveNotice'
import { Form } from '../../ui/controls/Form'

export function NoticeDialog({ request }: { request: Extract<Dialog, { kind: 'webArchiveNotice' }> }): ReactNode {
  return (
    <DialogFrame title={t('command.lookInWebArchive')} size="small">
      <Form
        onSubmit={() => {
          closeDialog(request)
          attempt(acceptNotice(request.doubtfulHosts).then(request.proceed))
        }}
      >
        <WebArchiveNotice doubtfulHosts={request.doubtfulHosts} />
        <DialogButtons action={t('command.lookInWebArchive')} />
      </Form>
    </DialogFrame>
  )
}
