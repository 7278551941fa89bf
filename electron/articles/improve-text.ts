import type { EngineEvent } from '../../shared/events'
import type { ArticleId } from '../../shared/model'
import type { prepareAgain } from '../markup/prepare-items'
import type { BackgroundWork } from '../runtime/background-work'
import type { Clock } from '../runtime/clock'
import type { Stores } from '../storage/stores'
import type { Remote } from '../workers/remote'

export interface ImproveNeeds extends Pick<Stores, 'articles' | 'textStore'> {
  clock: Clock
  background: BackgroundWork
  reading: Remote<{ prepareAgain: typeof prepareAgain }>
  emit(event: EngineEvent): void
}

/** The text store's writer may be busy for minutes, as with a backup. The old text shows meanwhile. */
const LONGEST_WAIT_MS = 400

async function rewrite({ articles, textStore, reading, emit }: ImproveNeeds, id: ArticleId): Promise<void> {
  let hasChanged = false
  // The feed's text goes first, because a page's text may take its opening from it.
  for (const version of ['feed', 'full'] as const) {
    const old = await textStore.reads.improvableText(id, version)
    if (!old) continue
    const feedHtml = version === 'full' ? ((await textStore.reads.article(id, 'feed'))?.html ?? '') : null
    const text = await reading.prepareAgain(old.raw, feedHtml)
    if (await textStore.writes.improveText(id, version, old.textId, text)) hasChanged = true
  }
  if (!hasChanged) return
  emit({ type: 'content', ids: [id] })
  // The new text may have pictures that the old one lacked.
  await articles.writes.queueDownloads([{ id, page: 'no' }])
}

/** Regenerates an article's texts with the current rewriter. Resolves when that ends, or after a short timeout. */
export function improveText(needs: ImproveNeeds, id: ArticleId): Promise<void> {
  if (needs.background.closing) return Promise.resolve()
  return new Promise((resolve) => {
    const cancelWait = needs.clock.after(LONGEST_WAIT_MS, resolve)
    needs.background.start('Rewriting a text', () =>
      rewrite(needs, id).finally(() => {
        cancelWait()
        resolve()
      }),
    )
  })
}
