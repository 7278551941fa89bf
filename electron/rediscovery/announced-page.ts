import { previewOf } from '../sources/discovery/profile'
import type { Visitor } from '../sources/discovery/visitor'
import { addressOfList, findList, type ListNeeds } from '../sources/page/find-list'
import { comparedPosts } from '../sources/page/listed-posts'
import { type MoveParts, movesOf, suggest } from '../subscriptions/moves/moves'
import { heedPastMoves } from '../subscriptions/moves/past-moves'
import { JobFailure } from '../workers/thread-pool'
import { judge } from './judge'
import { fitsNotice, type NoticeLink } from './move-notice'
import type { SoughtFeed } from './verdicts'

/**
 * Suggests following a page of posts, when the blog says that it has moved to a site with no feed. Returns whether it
 * made a suggestion.
 */
export async function suggestAnnouncedPage(
  context: MoveParts & ListNeeds,
  visitor: Visitor,
  { feed, old, works }: SoughtFeed,
  link: NoticeLink,
): Promise<boolean> {
  const request = { ...visitor.asking, url: link.url, from: feed.url }
  const list = await findList(context, request, []).catch((error: unknown) => {
    if (error instanceof JobFailure) return null
    throw error
  })
  if (list?.kind !== 'list') return false
  const to = addressOfList(list)
  const profile = { title: list.listing.siteTitle, uid: null, pointsTo: null, posts: comparedPosts(list.listed) }
  const { verdict, evidence } = heedPastMoves(
    judge({ ...old, situation: 'points' }, { ...profile, url: to }),
    movesOf(context.catalogue, feed.id),
    { from: feed.url, to, via: [link.url], pointedTo: true, broken: !works, now: context.clock.now() },
  )
  if (to === feed.url || verdict === 'ignore' || !fitsNotice(link, old.title, profile.title, evidence)) return false
  await suggest(context, {
    feedId: feed.id,
    from: feed.url,
    to,
    toKind: 'page',
    situation: 'points',
    source: link.seenIn === 'remains' ? 'link' : 'notice',
    oldWorked: works,
    evidence,
    listedOn: null,
    homepage: to,
    dismissed: false,
    before: previewOf(feed.url, old),
    after: previewOf(to, profile),
  })
  return true
}
