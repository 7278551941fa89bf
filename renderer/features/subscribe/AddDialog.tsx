import { type ReactNode, useState } from 'react'
import type { FolderId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog, type Dialog } from '../../state/dialogs/store'
import { folderPaths } from '../../state/library/outline'
import { useLibrary } from '../../state/library/store'
import { useNavigation } from '../../state/navigation/store'
import { SelectSetting } from '../../ui/controls/Setting'
import { kindOfAddress } from './address-kind'
import { SubscribeForm } from './SubscribeForm'

function selectedFolder(): FolderId | null {
  const { place } = useNavigation.getState()
  return place.kind === 'folder' ? place.id : null
}

type AddRequest = Extract<Dialog, { kind: 'add' }>

function titleOf({ handedOver, address, isFollowOnly }: AddRequest): string {
  if (!isFollowOnly && kindOfAddress(handedOver ?? address ?? '') === 'article') return t('saving.pageOrBlog')
  return handedOver ? t('subscribe.handedOver') : t('subscribe.title')
}

export function AddDialog({ request }: { request: AddRequest }): ReactNode {
  const folders = useLibrary((library) => library.folders)
  const [folderId, setFolderId] = useState(selectedFolder)
  return (
    <DialogFrame title={titleOf(request)} size="medium">
      <SubscribeForm
        initialAddress={request.handedOver ?? request.address}
        isFollowOnly={request.isFollowOnly}
        folderId={folderId}
        onDone={() => closeDialog(request)}
      >
        {folders.length > 0 && (
          <SelectSetting
            label={t('subscribe.folder')}
            options={[{ value: null, label: t('organise.topLevel') }, ...folderPaths(folders)]}
            value={folderId}
            onChange={setFolderId}
          />
        )}
      </SubscribeForm>
    </DialogFrame>
  )
}
