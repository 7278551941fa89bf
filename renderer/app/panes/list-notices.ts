// The occasional notices above and below the list, grouped into one bundle that loads after the first frame.
export { ArchiveBar } from '../../features/backfill/ArchiveBar'
export { DeadLinksNotice } from '../../features/backfill/DeadLinksNotice'
export { GapNotice } from '../../features/backfill/GapNotice'
export { StandInNotice } from '../../features/backfill/StandInNotice'
export { MovedNotice } from '../../features/moves/MovedNotice'
