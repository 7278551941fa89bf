import { type ReactNode, useState } from 'react'
import { commandText as text } from '../../shared/strings/window'
import { type Choice, matching, Picker } from '../dialogs/Picker'
import { flatten } from '../library/outline'
import { useLibrary } from '../library/store'
import { type Item, placeKey } from '../navigation/place'
import { goTo } from '../navigation/store'
import { focusPane } from '../panes/focus'
import { commandIds } from './keys'
import { applies, labelFor, runCommand } from './run'
import { shortcutOf } from './shortcut'
import { currentTarget } from './target'

function placeChoice({ place, name }: { place: Item; name: string }): Choice {
  const choose = (): void => {
    goTo(place)
    focusPane('timeline')
  }
  return { key: placeKey(place), label: name, note: text.kinds[place.kind], choose }
}

function allChoices(): Choice[] {
  const target = currentTarget()
  const { outline, folders, searches } = useLibrary.getState()
  return [
    ...commandIds
      .filter((id) => id !== 'palette' && applies(id, target))
      .map((id) => ({ key: id, label: labelFor(id, target), note: shortcutOf(id), choose: () => runCommand(id) })),
    ...searches.map(({ id, name }) => placeChoice({ place: { kind: 'search', id }, name })),
    ...flatten(outline, folders).map(placeChoice),
  ]
}

export function Palette(): ReactNode {
  const [choices] = useState(allChoices)
  return (
    <Picker
      title={text.palette}
      hint={text.paletteHint}
      whenEmpty={text.noMatch}
      find={(words) => matching(choices, words)}
    />
  )
}
