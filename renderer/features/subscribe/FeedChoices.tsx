import type { ReactNode } from 'react'
import type { FeedChoice } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { PreviewCard } from '../../ui/controls/PreviewCard'

interface Props<Choice> {
  choices: Choice[]
  onChoose: (choice: Choice) => void
}

export function FeedChoices<Choice extends FeedChoice>({ choices, onChoose }: Props<Choice>): ReactNode {
  return choices.map((choice) => {
    const { url, followed } = choice
    const isPage = choice.source === 'page'
    const hasDuplicateTitle = choices.some((other) => other !== choice && other.title === choice.title)
    const title = hasDuplicateTitle
      ? t('subscribe.titleWithAddress', { title: choice.title, address: url.replace(/^https?:\/\//, '') })
      : choice.title
    return (
      <PreviewCard key={url} caption={followed ? t('subscribe.followed') : undefined} preview={{ ...choice, title }}>
        <button
          type="button"
          className="button"
          aria-label={
            followed
              ? t('subscribe.show', { title })
              : isPage
                ? t('following.follow')
                : t('subscribe.subscribeTo', { title })
          }
          onClick={() => onChoose(choice)}
        >
          {followed ? t('subscribe.open') : isPage ? t('following.follow') : t('subscribe.submit')}
        </button>
      </PreviewCard>
    )
  })
}
