import { type ReactNode, useState } from 'react'
import { t } from '../../../shared/translate'
import { DialogButtons, DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog, type NameRequest } from '../../state/dialogs/store'
import { TextField } from '../../ui/controls/Field'
import { Form, Problem, useWork } from '../../ui/controls/Form'

export function NameDialog({ request }: { request: NameRequest }): ReactNode {
  const [name, setName] = useState(request.initial)
  const { problem, run } = useWork()
  return (
    <DialogFrame title={request.title} size="small">
      <Form onSubmit={() => run(() => request.save(name.trim()).then(() => closeDialog(request)))}>
        <TextField
          label={t('organise.name')}
          hint={request.whenEmpty}
          value={name}
          maxLength={500}
          onChange={setName}
        />
        <Problem>{problem}</Problem>
        <DialogButtons action={request.action} disabled={!request.whenEmpty && name.trim() === ''} />
      </Form>
    </DialogFrame>
  )
}
