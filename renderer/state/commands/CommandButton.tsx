import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import type { CommandId } from '../../../shared/commands'
import { t } from '../../../shared/translate'
import { IconButton } from '../../ui/controls/IconButton'
import { runCommand } from './run'
import { shortcutOf } from './keys'

interface Props extends Omit<ComponentProps<'button'>, 'command'> {
  command: CommandId
  icon: LucideIcon
  label?: string
}

export function CommandButton({ command, label = t(`command.${command}`), ...rest }: Props): ReactNode {
  const shortcut = shortcutOf(command)
  return (
    <IconButton
      label={label}
      // Without bidi isolation, "Ctrl+," would display as ",+Ctrl" beside an Arabic label.
      title={shortcut ? `${label} (\u2068${shortcut}\u2069)` : label}
      // A click does not move the focus, so that Space still turns the page and does not press the button again.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => runCommand(command)}
      {...rest}
    />
  )
}
