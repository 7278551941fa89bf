import { type ReactNode, useState } from 'react'
import type { FileImportReport, ImportRemark } from '../../../shared/importing'
import type { FeedId, ImportReport } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { DialogButtons, DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog, type Dialog } from '../../state/dialogs/store'
import { attempt } from '../../state/toasts'
import { Form, Problem, useWork } from '../../ui/controls/Form'
import { Group } from '../../ui/controls/Setting'
import { chooseFileToImport, importBytes } from './importing'
import { markOlderPostsRead } from './mark-older'

export function AskImportDialog({ request }: { request: Extract<Dialog, { kind: 'askImport' }> }): ReactNode {
  const { problem, run } = useWork()
  return (
    <DialogFrame title={t('opml.askTitle')} size="small">
      <Form onSubmit={() => run(() => importBytes(request.bytes).then(() => closeDialog(request)))}>
        <p className="address">{t('opml.ask', { name: request.name })}</p>
        <Problem>{problem}</Problem>
        <DialogButtons action={t('opml.import')} />
      </Form>
    </DialogFrame>
  )
}

function Entries({ heading, entries }: { heading: string; entries: ImportReport['skipped'] }): ReactNode {
  if (entries.length === 0) return null
  return (
    <Group title={heading}>
      <ul className="plain-list stack">
        {entries.map(({ title, reason }, index) => (
          <li key={`${index} ${title}`} className="address">
            {title || t('common.untitled')}
            <p className="hint">{reason}</p>
          </li>
        ))}
      </ul>
    </Group>
  )
}

/** An empty path is the top level. */
function whereKept(folder: string, other: string): string {
  if (folder === other) return folder ? t('opml.twiceInFolder', { folder }) : t('opml.twiceAtTop')
  if (!folder) return t('opml.atTopNotOther', { other })
  return other ? t('opml.inFolderNotOther', { folder, other }) : t('opml.inFolderNotTop', { folder })
}

function Subscriptions({ report }: { report: ImportReport }): ReactNode {
  const { added, skipped } = report
  const duplicates = report.duplicates - report.repeated.length
  const repeated = report.repeated.map(({ title, keptIn, alsoIn }) => ({
    title,
    reason: whereKept(keptIn.join(' / '), alsoIn.join(' / ')),
  }))
  return (
    <>
      <div>
        <p>{t('opml.added', { count: added })}</p>
        {duplicates > 0 && <p className="muted">{t('opml.duplicates', { count: duplicates })}</p>}
      </div>
      <Entries heading={t('opml.repeated', { count: repeated.length })} entries={repeated} />
      <Entries heading={t('opml.skipped', { count: skipped.length })} entries={skipped} />
    </>
  )
}

function Remarks({ heading, remarks }: { heading: string; remarks: ImportRemark[] }): ReactNode {
  if (remarks.length === 0) return null
  return (
    <Group title={heading}>
      {remarks.map(({ reason, count, entries }) => (
        <div key={reason} className="import-remark">
          <p>{reason}</p>
          <ul className="plain-list hint">
            {entries.map((entry, index) => (
              <li key={`${index} ${entry}`}>
                <bdi>{entry || t('common.untitled')}</bdi>
              </li>
            ))}
            {count > entries.length && <li>{t('importing.more', { count: count - entries.length })}</li>}
          </ul>
        </div>
      ))}
    </Group>
  )
}

function ArticleTotals({ report }: { report: FileImportReport }): ReactNode {
  const { articles, added, later, highlights, toFetch } = report
  return (
    <div>
      <p>{t('exporting.starsImported', { count: added })}</p>
      {articles > added && <p className="muted">{t('importing.known', { count: articles - added })}</p>}
      {later > 0 && <p className="muted">{t('importing.later', { count: later })}</p>}
      {highlights > 0 && <p className="muted">{t('importing.highlights', { count: highlights })}</p>}
      {toFetch > 0 && <p className="muted">{t('importing.toFetch', { count: toFetch })}</p>}
    </div>
  )
}

function importStars(): void {
  closeDialog()
  attempt(chooseFileToImport())
}

function Offers({ feedIds, hasStars }: { feedIds: FeedId[]; hasStars: boolean }): ReactNode {
  const [isMarking, setMarking] = useState(false)
  const markOlder = (): void => {
    setMarking(true)
    attempt(markOlderPostsRead(feedIds).finally(() => setMarking(false)))
  }
  return (
    <div className="import-offers">
      <p className="hint">{t('opml.lacksMarks')}</p>
      <button className="link-button" aria-busy={isMarking} onClick={isMarking ? undefined : markOlder}>
        {t('opml.markOlder')}
      </button>
      {!hasStars && (
        <button className="link-button" onClick={importStars}>
          {t('opml.importStars')}
        </button>
      )}
    </div>
  )
}

export function ImportReportDialog({
  report,
  addedFeeds,
}: {
  report: FileImportReport
  addedFeeds: FeedId[]
}): ReactNode {
  const { subscriptions, articles, skipped, remarks } = report
  return (
    <DialogFrame title={t('opml.reportTitle')} size="small">
      <div className="stack">
        {subscriptions && <Subscriptions report={subscriptions} />}
        {(articles > 0 || !subscriptions) && <ArticleTotals report={report} />}
        <Remarks heading={t('opml.skipped', { count: skipped })} remarks={remarks.filter((each) => each.isSkipped)} />
        <Remarks heading={t('importing.remarks')} remarks={remarks.filter((each) => !each.isSkipped)} />
        {subscriptions && addedFeeds.length > 0 && <Offers feedIds={addedFeeds} hasStars={articles > 0} />}
        <div className="buttons trailing">
          <button className="button primary" autoFocus onClick={() => closeDialog()}>
            {t('common.done')}
          </button>
        </div>
      </div>
    </DialogFrame>
  )
}
