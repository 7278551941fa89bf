import './commands.css'
import { DropdownMenu } from 'radix-ui'
import { Fragment, type ReactNode, useEffect } from 'react'
import type { CommandId } from '../../../shared/commands'
import { t } from '../../../shared/translate'
import { closeContextMenu, type MenuRequest } from '../../state/commands/context-menu'
import { commandIds, commandTable, shortcutOf } from '../../state/commands/keys'
import { applies, labelFor, runCommand } from '../../state/commands/run'
import { restoreFocus } from '../../state/navigation/focus'

/** The commands that apply here, grouped as in the native menus. */
function sectionsFor({ context, target }: MenuRequest): CommandId[][] {
  const sections: CommandId[][] = []
  let menu: string | undefined
  for (const id of commandIds) {
    const command = commandTable[id]
    if (command.divider || command.menu !== menu) sections.push([])
    menu = command.menu
    if (command.context?.includes(context) && applies(id, target)) sections.at(-1)?.push(id)
  }
  return sections.filter((section) => section.length > 0)
}

export function ContextMenu({ request }: { request: MenuRequest }): ReactNode {
  const { x, y, rowId, target } = request
  useEffect(() => {
    const row = document.getElementById(rowId)
    row?.toggleAttribute('data-menu-open', true)
    return () => row?.removeAttribute('data-menu-open')
  }, [rowId])

  return (
    <DropdownMenu.Root open modal={false} onOpenChange={closeContextMenu}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden style={{ position: 'fixed', left: x, top: y }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content
          className="menu"
          align="start"
          loop
          collisionPadding={8}
          aria-label={t('commands.menu')}
          aria-labelledby={undefined}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            restoreFocus()
          }}
        >
          {sectionsFor(request).map((section, index) => (
            <Fragment key={section[0]}>
              {index > 0 && <DropdownMenu.Separator className="menu-divider" />}
              {section.map((id) => (
                <DropdownMenu.Item key={id} className="menu-item" onSelect={() => runCommand(id, target)}>
                  {labelFor(id, target)}
                  {/* The keys act on the article, and not on a link in it. */}
                  {!target.link && <kbd aria-hidden>{shortcutOf(id)}</kbd>}
                </DropdownMenu.Item>
              ))}
            </Fragment>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
