import type { CommandId } from '../../../shared/commands'
import { fetchFullText } from '../../state/articles/open-article'
import { type Action, feedsOf } from '../../state/commands/target'
import { withPrivacyNotice, lookUpBlog, recoverDeadLinks } from '../../state/web-archive/look-ups'

export const webArchiveActions = {
  lookInWebArchive: (target) => {
    const feeds = feedsOf(target)
    return feeds.length > 0 && (() => withPrivacyNotice(feeds, () => Promise.all(feeds.map(lookUpBlog))))
  },
  recoverArticle: ({ article }) =>
    !!article?.url && (() => withPrivacyNotice([article], () => fetchFullText('web-archive'))),
  recoverDeadLinks: () => () => withPrivacyNotice([], recoverDeadLinks),
} satisfies Partial<Record<CommandId, Action>>
