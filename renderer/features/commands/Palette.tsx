import { type ReactNode, useState } from 'react'
import { isMessageId, t } from '../../../shared/translate'
import { commandIds, shortcutOf } from '../../state/commands/keys'
import { applies, labelFor, runCommand } from '../../state/commands/run'
import { currentTarget } from '../../state/commands/target'
import { type Choice, matching } from '../../state/dialogs/choices'
import { Picker } from '../../state/dialogs/Picker'
import { flatten } from '../../state/library/outline'
import { useLibrary } from '../../state/library/store'
import { focusPane } from '../../state/navigation/focus'
import { type Item, placeKey } from '../../state/navigation/place'
import { goTo } from '../../state/navigation/store'

/** Other words by which the palette finds a command. */
function keywordsOf(command: string): string | undefined {
  const id = `keywords.${command}`
  return isMessageId(id) ? t(id) : undefined
}

function placeChoice({ place, name }: { place: Item; name: string }): Choice {
  const choose = (): void => {
    goTo(place)
    focusPane('timeline')
  }
  return { key: placeKey(place), label: name, note: t(`commands.kinds.${place.kind}`), choose }
}

function allChoices(): Choice[] {
  const target = currentTarget()
  const { outline, folders, searches, tags } = useLibrary.getState()
  return [
    ...commandIds
      .filter((id) => id !== 'palette' && applies(id, target))
      .map((id) => ({
        key: id,
        label: labelFor(id, target),
        keywords: keywordsOf(id),
        note: shortcutOf(id),
        choose: () => runCommand(id),
      })),
    ...searches.map(({ id, name }) => placeChoice({ place: { kind: 'search', id }, name })),
    ...tags.map(({ id, name }) => placeChoice({ place: { kind: 'tag', id }, name })),
    ...flatten(outline, folders).map(placeChoice),
  ]
}

export function Palette(): ReactNode {
  const [choices] = useState(allChoices)
  return (
    <Picker
      title={t('commands.palette')}
      hint={t('commands.paletteHint')}
      whenEmpty={t('commands.noMatch')}
      find={(words) => matching(choices, words)}
    />
  )
}
