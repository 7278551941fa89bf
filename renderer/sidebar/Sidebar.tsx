import './sidebar.css'
import { Plus, Settings } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { common } from '../../shared/strings/window'
import { sidebar as text } from '../../shared/strings/window-sidebar'
import { CommandButton } from '../commands/CommandButton'
import { SearchField } from '../search/SearchField'
import { StatusLine } from '../status/StatusLine'
import { Tree } from './Tree'

export const Sidebar = memo(function Sidebar({ hasSearch }: { hasSearch: boolean }): ReactNode {
  return (
    <nav className="sidebar" aria-label={text.label}>
      <div className="sidebar-header">
        {hasSearch ? <SearchField /> : <span className="sidebar-name">{common.appName}</span>}
        <CommandButton command="addFeed" icon={Plus} label={text.add} />
        <CommandButton command="settings" icon={Settings} label={text.settings} />
      </div>
      <Tree />
      <StatusLine />
    </nav>
  )
})
