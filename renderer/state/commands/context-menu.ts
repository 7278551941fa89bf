import type { MouseEvent } from 'react'
import { create } from 'zustand'
import type { Command } from '../../../shared/commands'
import { windowDirection } from '../../ui/controls/window-direction'
import type { Target } from './target'

export interface MenuRequest {
  x: number
  y: number
  rowId: string
  context: NonNullable<Command['context']>[number]
  target: Target
}

export const useContextMenu = create<{ menu: MenuRequest | null }>(() => ({ menu: null }))

/** The menu key targets the focused list itself, whereas a right click targets the element under the pointer. */
export const isFromKeyboard = (event: MouseEvent): boolean => event.target === event.currentTarget && event.button !== 2

const INDENT = 24

/** Opens at the pointer, or under the row when a key asked for it. */
export function openContextMenu(
  event: MouseEvent,
  rowId: string,
  context: MenuRequest['context'],
  target: Target,
): void {
  event.preventDefault()
  const row = isFromKeyboard(event) ? document.getElementById(rowId)?.getBoundingClientRect() : undefined
  const point = row
    ? { x: windowDirection() === 'rtl' ? row.right - INDENT : row.left + INDENT, y: row.bottom }
    : { x: event.clientX, y: event.clientY }
  useContextMenu.setState({ menu: { ...point, rowId, context, target: { ...target, fromMenu: true } } })
}

export const closeContextMenu = (): void => useContextMenu.setState({ menu: null })
