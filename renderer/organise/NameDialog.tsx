import { type ReactNode, useState } from 'react'
import { organise as text } from '../../shared/strings/window-sidebar'
import { TextField } from '../controls/Field'
import { Problem } from '../controls/Problem'
import { useWork } from '../controls/use-work'
import { DialogButtons, DialogFrame } from '../dialogs/DialogFrame'
import { closeDialog, type NameRequest } from '../dialogs/store'

export function NameDialog({ request }: { request: NameRequest }): ReactNode {
  const [name, setName] = useState(request.initial)
  const { problem, run } = useWork()
  return (
    <DialogFrame title={request.title} size="small">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          run(() => request.save(name.trim()).then(() => closeDialog(request)))
        }}
      >
        <TextField label={text.name} hint={request.whenEmpty} value={name} maxLength={500} onChange={setName} />
        <Problem>{problem}</Problem>
        <DialogButtons action={request.action} disabled={!request.whenEmpty && name.trim() === ''} />
      </form>
    </DialogFrame>
  )
}
