import type { Feed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'

export async function lookAgain(...feeds: Feed[]): Promise<void> {
  await Promise.all(feeds.map(({ id }) => reader.rediscover({ feedId: id })))
  const [first, second] = feeds
  showToast(
    first && !second
      ? t('attention.looked', { title: first.title })
      : t('attention.lookedSeveral', { count: feeds.length }),
  )
}
