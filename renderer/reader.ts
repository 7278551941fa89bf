import type { Reader } from '../shared/contract'

declare global {
  interface Window {
    reader: Reader
  }
}

export const reader: Reader = window.reader

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
