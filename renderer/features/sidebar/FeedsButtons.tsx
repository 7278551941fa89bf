import { Ellipsis, FolderPlus, ListFilter } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { CommandButton } from '../../state/commands/CommandButton'
import { openContextMenu } from '../../state/commands/context-menu'
import { runCommand } from '../../state/commands/run'
import { useSettings } from '../../state/settings'
import { IconButton } from '../../ui/controls/IconButton'

const MENU_BUTTON = 'feeds-menu'
/** With no place selected, a new folder goes at the top level. */
const topLevel = { places: [], article: null }

export const showFeedsMenu = (event: MouseEvent): void => openContextMenu(event, MENU_BUTTON, 'feeds', topLevel)

/** An ARIA tree may contain only tree items, so these buttons are outside it. CSS positions them on the heading. */
export function FeedsButtons(): ReactNode {
  const hidesRead = useSettings((settings) => settings.hideReadFeeds)
  return (
    <div className="feeds-buttons">
      <CommandButton
        command="toggleReadFeeds"
        icon={ListFilter}
        label={t('sidebar.hideRead')}
        aria-pressed={hidesRead}
      />
      <CommandButton
        command="newFolder"
        icon={FolderPlus}
        label={t('organise.newFolder')}
        onClick={() => runCommand('newFolder', topLevel)}
      />
      <IconButton
        id={MENU_BUTTON}
        icon={Ellipsis}
        label={t('sidebar.feedsMenu')}
        aria-haspopup="menu"
        onClick={showFeedsMenu}
      />
    </div>
  )
}
