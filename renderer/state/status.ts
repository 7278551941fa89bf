import { create } from 'zustand'
import { idleStatus } from '../../shared/idle-status'
import type { Status, Task } from '../../shared/model'
import type { SyncState } from '../../shared/sync'

export const useStatus = create<Status>(() => idleStatus)

export const useTask = create<{ task: Task | null }>(() => ({ task: null }))

/** `sync` is `null` while signed out. */
export const useSync = create<{ sync: SyncState | null }>(() => ({ sync: null }))
