import { create } from 'zustand'
import { persist } from 'zustand/middleware'

interface Startup {
  /** Whether every store has had its first reply. */
  isReady: boolean
  /** The replies are late, as when the library is being repaired. */
  isSlow: boolean
  /** Whether the window last showed panes, so that a launch can draw them before the library has opened. */
  hadPanes: boolean
  /** The progress, counted in articles, of upgrading an older library. */
  upgrade: { done: number; total: number } | null
}

export const useStartup = create<Startup>()(
  persist((): Startup => ({ isReady: false, isSlow: false, hadPanes: false, upgrade: null }), {
    name: 'startup',
    partialize: ({ hadPanes }) => ({ hadPanes }),
  }),
)
