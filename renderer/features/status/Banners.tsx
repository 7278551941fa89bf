import './status.css'
import { CloudOff, HardDrive, TriangleAlert, Wrench } from 'lucide-react'
import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { limits } from '../../../shared/limits'
import { sentences, t } from '../../../shared/translate'
import { showDialog } from '../../state/dialogs/store'
import { reader } from '../../state/reader'
import { useStatus } from '../../state/status'
import { attempt } from '../../state/toasts'
import { fileSize } from '../../ui/format/amounts'

function StorageButton(): ReactNode {
  return (
    <button className="button" onClick={() => showDialog({ kind: 'settings', tab: 'storage' })}>
      {t('status.storageSettings')}
    </button>
  )
}

/** Storage and network problems. The banners span the window, so that they show in every layout. */
export function Banners(): ReactNode {
  const storageProblem = useStatus((status) => status.storageProblem)
  const outage = useStatus((status) => status.outage)
  const waitsForRoom = useStatus((status) => status.diskNearlyFull && status.downloads.waiting > 0)
  const manyPictures = useStatus((status) => status.manyPictures)
  const notesProblem = useStatus((status) => status.notesFolder?.problem)
  const repairs = useStatus(useShallow((status) => status.repairs))
  return (
    <>
      {storageProblem && (
        <div className="banner" role="alert">
          <TriangleAlert />
          <p>
            <strong>{t('status.storageProblem')}</strong> {storageProblem}
          </p>
        </div>
      )}
      {waitsForRoom && !storageProblem && (
        <div className="banner" role="alert">
          <HardDrive />
          <p>{t('status.diskNearlyFull')}</p>
          <StorageButton />
        </div>
      )}
      {manyPictures && (
        <div className="banner" role="status">
          <HardDrive />
          <p>{t('status.manyPictures', { size: fileSize(limits.pictureNoticeBytes) })}</p>
          <StorageButton />
          <button className="button" onClick={() => attempt(reader.dismissPictureNotice())}>
            {t('common.dismiss')}
          </button>
        </div>
      )}
      {notesProblem && (
        <div className="banner" role="status">
          <TriangleAlert />
          <p>{notesProblem}</p>
          <StorageButton />
        </div>
      )}
      {outage && (
        <div className="banner" role="alert">
          <CloudOff />
          <p>{outage}</p>
        </div>
      )}
      {repairs.length > 0 && (
        <div className="banner" role="alert">
          <Wrench />
          <p>
            <strong>{t('status.repaired')}</strong> {sentences(...repairs)}
          </p>
          <button className="button" onClick={() => attempt(reader.dismissRepairs())}>
            {t('common.dismiss')}
          </button>
        </div>
      )}
    </>
  )
}
