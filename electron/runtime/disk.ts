import { statfs } from 'node:fs/promises'

/** The space on the disk that holds the library, in bytes. */
export interface DiskSpace {
  free: number
  total: number
}

export type MeasureDisk = () => Promise<DiskSpace>

/** Some network file systems report no sizes. They are given a total of 0, and so never count as full. */
export const diskAt =
  (path: string): MeasureDisk =>
  () =>
    statfs(path).then(
      ({ bavail, blocks, bsize }) => ({ free: bavail * bsize, total: blocks * bsize }),
      () => ({ free: 0, total: 0 }),
    )

/** Automatic downloads stop here, to leave 1 GB free, or a twentieth of a small disk. */
export const isNearlyFull = ({ free, total }: DiskSpace): boolean => free < Math.min(1e9, total / 20)

/** Whether there is too little room for a round of polls, though a small write may still succeed. */
export const isFull = ({ free, total }: DiskSpace): boolean => free < Math.min(10e6, total / 100)
