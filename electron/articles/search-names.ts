import type { FeedId } from '../../shared/model'
import { parseMentions, replaceValues } from '../../shared/search'
import type { Catalogue, SearchName } from '../storage/catalogue/catalogue'
import { titleOf } from '../storage/catalogue/feeds'
import { feedsNamed } from './search'
import { findTagInSearch } from './tags'

/** The feed that now has this feed's posts: the feed itself, unless it has been merged into another. */
export const survivingFeedId = ({ moves }: Catalogue, id: FeedId): FeedId =>
  moves
    .all()
    .filter(({ status, undo }) => status === 'applied' && undo?.merge)
    .toSorted((one, other) => one.at - other.at)
    .reduce((holder, { feedId, undo }) => (undo?.merge?.absorbedId === holder ? feedId : holder), id)

function presentName(catalogue: Catalogue, operator: SearchName['operator'], id: number): string | undefined {
  if (operator === 'tag') return catalogue.tags.get(id)?.name
  const feed = catalogue.feeds.get(survivingFeedId(catalogue, id))
  return feed && titleOf(feed)
}

/** The tags and feeds that a search refers to by name. A `feed:` value that matches several feeds is left out. */
export function namesIn(catalogue: Catalogue, search: string): SearchName[] {
  return parseMentions(search).filters.flatMap(({ operator, value }) => {
    if (operator !== 'feed' && operator !== 'tag') return []
    const [id, ...others] = operator === 'feed' ? feedsNamed(catalogue, value) : [findTagInSearch(catalogue, value)?.id]
    const name = id !== undefined && others.length === 0 && presentName(catalogue, operator, id)
    return name ? [{ operator, value, id, name }] : []
  })
}

/** The search, with the new name of each tag or feed that has been renamed since `namesIn`. */
export const withPresentNames = (catalogue: Catalogue, search: string, names: SearchName[]): string =>
  replaceValues(search, ({ operator, value }) => {
    const named = names.find((each) => each.operator === operator && each.value === value)
    const name = named && presentName(catalogue, named.operator, named.id)
    return name === named?.name ? undefined : name
  })

export const isNamedInSearch = (catalogue: Catalogue, operator: SearchName['operator'], id: number): boolean =>
  catalogue.savedSearches
    .all()
    .flatMap(({ names }) => names ?? [])
    .some(
      (name) =>
        name.operator === operator && id === (operator === 'feed' ? survivingFeedId(catalogue, name.id) : name.id),
    )
