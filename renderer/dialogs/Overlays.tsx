import { Fragment, type ReactNode } from 'react'
import { useContextMenu } from '../commands/context-menu'
import { ContextMenu } from '../commands/ContextMenu'
import { KeyList } from '../commands/KeyList'
import { Palette } from '../commands/Palette'
import { FeedDialog } from '../feed-details/FeedDialog'
import { MovesDialog } from '../moves/MovesDialog'
import { AskImportDialog, ImportReportDialog } from '../opml/ImportDialogs'
import { MoveDialog } from '../organise/MoveDialog'
import { NameDialog } from '../organise/NameDialog'
import { RulesDialog } from '../rules/RulesDialog'
import { SettingsDialog } from '../settings/SettingsDialog'
import { AddDialog } from '../subscribe/AddDialog'
import { type Dialog, useDialogs } from './store'

function contentOf(dialog: Dialog): ReactNode {
  switch (dialog.kind) {
    case 'add':
      return <AddDialog request={dialog} />
    case 'askImport':
      return <AskImportDialog request={dialog} />
    case 'importReport':
      return <ImportReportDialog report={dialog.report} />
    case 'name':
      return <NameDialog request={dialog} />
    case 'move':
      return <MoveDialog places={dialog.places} />
    case 'feed':
      return <FeedDialog feedId={dialog.feedId} focus={dialog.focus} />
    case 'moves':
      return <MovesDialog />
    case 'rules':
      return <RulesDialog />
    case 'settings':
      return <SettingsDialog />
    case 'palette':
      return <Palette />
    default:
      return <KeyList />
  }
}

export function Overlays(): ReactNode {
  const { current, serial } = useDialogs()
  const menu = useContextMenu((state) => state.menu)
  return (
    <>
      <Fragment key={serial}>{current && contentOf(current)}</Fragment>
      {menu && <ContextMenu key={`${menu.x} ${menu.y}`} request={menu} />}
    </>
  )
}
