import type { Settings } from '../../shared/settings'
import { useSettings } from './store'

function apply({ theme, font, textSize, lineWidth }: Settings): void {
  const { dataset, style } = document.documentElement
  dataset.theme = theme
  dataset.font = font
  style.setProperty('--reading-size', `${textSize}px`)
  style.setProperty('--reading-width', `${lineWidth}em`)
}

export function followAppearance(): void {
  apply(useSettings.getState())
  useSettings.subscribe(apply)
}
