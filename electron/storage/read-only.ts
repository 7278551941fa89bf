import type { Clock } from '../runtime/clock'
import { Refusal } from '../runtime/refusal'
import { callsByName } from '../workers/remote'
import { ArticleStore } from './article-store'
import { openArticles } from './articles/articles-file'
import { peekAtCatalogue } from './catalogue/catalogue'
import { textStorePath } from './library-files'
import type { Stores } from './stores'
import { TextStoreAccess } from './text-store-access'
import { openTextStore } from './text-store/text-store'

const mustOpenInApp = (): Refusal => new Refusal({ id: 'terminal.openFirst' })

/** A store's jobs, run on this thread. `prepare` would migrate or repair the file, which is left to the app. */
const onThisThread = <Jobs extends object>(file: object): Jobs =>
  callsByName<Jobs>(async (name, input) => {
    if (name !== 'prepare') return (Reflect.get(file, name) as (...input: unknown[]) => unknown)(...input)
    const [isAfterDamage] = input
    if (isAfterDamage) throw mustOpenInApp()
    return { kind: 'opened' }
  })

/** Opens the library read-only for `work`, which is safe while the app has it open. */
export async function readLibrary<Result>(
  directory: string,
  clock: Clock,
  work: (stores: Stores) => Promise<Result>,
): Promise<Result> {
  const catalogue = await peekAtCatalogue(directory)
  const [articlesFile, textFile] = [
    openArticles(directory, 'read-only'),
    openTextStore(textStorePath(directory), 'read-only'),
  ]
  try {
    const overview = articlesFile.peek(clock.now())
    if (!overview || (overview.totals.lastId > 0 && textFile.spaceUsed().articles === 0)) throw mustOpenInApp()
    const listeners = { onOpened: () => {}, report: () => {} }
    const releaseFiles = async (): Promise<void> => {}
    const articles = new ArticleStore(
      {
        articlesReader: onThisThread(articlesFile),
        articlesWriter: onThisThread(articlesFile),
        articlesInBackground: onThisThread(articlesFile),
        releaseFiles,
      },
      clock,
      listeners,
    )
    await articles.load(overview)
    const textJobs = { textStoreReads: onThisThread<never>(textFile), textStoreWrites: onThisThread<never>(textFile) }
    return await work({ catalogue, articles, textStore: new TextStoreAccess({ ...textJobs, releaseFiles }, listeners) })
  } finally {
    articlesFile.close()
    textFile.close()
  }
}
