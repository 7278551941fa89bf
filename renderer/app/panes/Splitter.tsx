import type { KeyboardEvent, PointerEvent, ReactNode } from 'react'
import { resizePane, type SizedPane, usePaneWidths, widthLimits } from '../../state/navigation/panes'
import { distanceFromStart, logicalKey } from '../../ui/controls/window-direction'

const STEP = 16

export function Splitter({ pane, label }: { pane: SizedPane; label: string }): ReactNode {
  const width = usePaneWidths((widths) => widths[pane])
  const { min, initial, max } = widthLimits[pane]

  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent<HTMLElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const resized = currentTarget.previousElementSibling
    if (resized) resizePane(pane, distanceFromStart(resized.getBoundingClientRect(), clientX))
  }
  const step = (event: KeyboardEvent): void => {
    const wanted = { Back: width - STEP, Forward: width + STEP, Home: min, End: max }[logicalKey(event)]
    if (wanted) resizePane(pane, wanted)
  }
  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={width}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onDoubleClick={() => resizePane(pane, initial)}
      onKeyDown={step}
    />
  )
}
