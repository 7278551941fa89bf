import { setTimeout as sleep } from 'node:timers/promises'
import type { ArticleId } from '../../../shared/model'
import { outcomeWords, type SavedPage } from '../../../shared/saving'
import { SECOND } from '../../../shared/time'
import { say, t } from '../../../shared/translate'
import type { Engine } from '../../engine/ports'
import { readPrepared } from '../../markup/read-prepared'
import { systemClock } from '../../runtime/clock'
import { readTypedAddress } from '../../sources/discovery/typed-address'
import { readLibrary } from '../../storage/read-only'
import type { Stores } from '../../storage/stores'
import type { SaveCommand } from '../desktop/command-line'
import { type Printed, row } from './output'

/** `page` is `null` if it did not appear in the library in time. */
type Outcome = { url: string; page: Omit<SavedPage, 'isNew'> | null }

const MAX_CHECKS = 40
const CHECK_INTERVAL = SECOND / 4

/** Nothing is saved unless every argument is a valid address. */
export function refusalOf({ urls }: SaveCommand): Printed | null {
  const notes = urls.flatMap((url) => {
    const address = readTypedAddress(url)
    return address.kind === 'invalid' ? `${url}: ${address.message}` : []
  })
  return notes.length > 0 ? { out: '', note: notes.join('\n'), code: 2 } : null
}

export function reportOf(outcomes: Outcome[], json: boolean): Printed {
  const pages = outcomes.flatMap(({ page }) => page ?? [])
  const notes = outcomes.flatMap(({ url, page }) => {
    if (!page) return t('terminal.notConfirmed', { url })
    return page.missingText ? `${url}: ${outcomeWords({ ...page, isNew: true })}` : []
  })
  const out = json
    ? JSON.stringify(
        pages.map(({ id, title, missingText }) => ({ id, title, fetched: !missingText })),
        null,
        2,
      )
    : pages.map(({ id, title }) => row(id, title)).join('\n')
  return { out, note: notes.join('\n'), code: pages.length < outcomes.length ? 1 : 0 }
}

async function stateOf({ articles, textStore }: Stores, id: ArticleId): Promise<Outcome['page']> {
  const [[header], listed, record, text] = await Promise.all([
    articles.reads.headersByIds([id]),
    articles.reads.listed(id),
    articles.reads.savedRecord(id),
    textStore.reads.article(id),
  ])
  if (!header || !record || !listed?.later) return null
  const reason = record.problem && say(record.problem)
  const missingText = header.excerpt && !text?.hasFullText ? { isFetching: reason === null, reason } : null
  return { id, title: header.title, missingText }
}

async function lookFor(stores: Stores, url: string): Promise<Outcome> {
  const address = readTypedAddress(url)
  const [first = url] = address.kind === 'addresses' ? address.urls : []
  const [stored] = await stores.articles.reads.storedAt([first + (/#\S*/.exec(url)?.[0] ?? '')])
  return { url, page: stored ? await stateOf(stores, stored.id) : null }
}

/** The running app cannot reply to the launch that sent it the addresses, so the library is polled for the result. */
export async function watchAppSave(directory: string, urls: string[]): Promise<Outcome[]> {
  let outcomes: Outcome[] = urls.map((url) => ({ url, page: null }))
  for (
    let checks = 0;
    checks < MAX_CHECKS && outcomes.some(({ page }) => !page || page.missingText?.isFetching);
    checks++
  ) {
    await sleep(CHECK_INTERVAL)
    // The app may still be creating or upgrading the library.
    outcomes = await readLibrary(directory, systemClock, (stores) =>
      Promise.all(urls.map((url) => lookFor(stores, url))),
    ).catch(() => outcomes)
  }
  return outcomes
}

/** Saves a page and fetches its pictures, since an engine that has not been started runs no download queue. */
export async function saveWithPictures(engine: Engine, url: string): Promise<Outcome> {
  const saved = await engine.handlers.savePage({ url })
  await engine.settled()
  const { id, title, html, missingText = null } = await engine.handlers.getArticle({ id: saved.id })
  await Promise.allSettled(readPrepared(html).pictures.map((picture) => engine.picture(picture)))
  return { url, page: { id, title, missingText } }
}
