import { DAY, HOUR, MINUTE } from '../../../shared/time'
import { isEditOf, isRewordingOf } from '../../text/comparable'
import type { PostTraits, Trait, TraitIndex } from './traits'

/** Scores for partial matches. An exact match on a trait that no other post has scores 1. */
const SCORES = { editedTitle: 0.75, sameDay: 0.75, onlyAddress: 0.75, opening: 0.7, rewordedTitle: 0.5, nearDate: 0.5 }

/** Time zones and drafts shift a date by less than this; a daily column comes later. */
const ZONE_SHIFT = 20 * HOUR
/** A blog engine that stores only the day, in its own time zone, shifts a date by up to this. */
export const ENGINE_SHIFT = 2 * DAY

/** The similarity of a stored post and an incoming one. Each number is the score for one trait. */
export interface Likeness {
  old: PostTraits
  post: PostTraits
  id: number
  /** The score for the whole link, or for its slug if that is higher. */
  link: number
  title: number
  words: number
  date: number
  dates: 'same' | 'near' | 'apart' | 'unknown'
}

export interface Feeds {
  stored: TraitIndex
  incoming: TraitIndex
  /** A feed that lists one post at a time may give each the same id and link. */
  single: boolean
  /** The incoming posts are from another address, where any trait may have changed. */
  moved: boolean
  /** The incoming posts are only part of the feed, such as a page of its archive, so a missing post means nothing. */
  partial: boolean
}

export const agree = ({ old, post }: Pick<Likeness, 'old' | 'post'>, trait: Trait): boolean =>
  post[trait] !== '' && old[trait] === post[trait]

export const disagree = ({ old, post }: Pick<Likeness, 'old' | 'post'>, trait: Trait): boolean =>
  old[trait] !== '' && post[trait] !== '' && old[trait] !== post[trait]

const isWholeDay = (date: number): boolean => date % DAY === 0
/** Whether the time could be midnight in some time zone, which suggests that only a day was given. */
export const mayLackTime = (date: number): boolean => date % (30 * MINUTE) === 0

function compareDates(a: number | null, b: number | null, moved: boolean): Likeness['dates'] {
  if (a === null || b === null) return 'unknown'
  const gap = Math.abs(a - b)
  if (gap < 1000) return 'same'
  const oneLacksTime = isWholeDay(a) !== isWholeDay(b) || mayLackTime(a) !== mayLackTime(b)
  return gap <= (moved || oneLacksTime ? ENGINE_SHIFT : ZONE_SHIFT) ? 'near' : 'apart'
}

/** Scores a pair of posts. The fewer posts in the two feeds share a trait, the more a match on it scores. */
export function likenessOf(old: PostTraits, post: PostTraits, feeds: Feeds): Likeness {
  const { stored, incoming, single, moved, partial } = feeds
  const countSharing = (trait: Trait): number =>
    agree({ old, post }, trait)
      ? Math.max(stored.sharing(old, trait).length, incoming.sharing(post, trait).length)
      : Infinity
  const rarity = (trait: Trait): number => countSharing(trait) ** -2
  const dates = compareDates(old.date, post.date, moved)

  function title(): number {
    if (old.title !== post.title) {
      if (isEditOf(old.title, post.title)) return SCORES.editedTitle
      // Posts published together often have similar titles, and a partial feed may list only one of them.
      if (partial && disagree({ old, post }, 'link')) return 0
      return isRewordingOf(old.title, post.title) ? SCORES.rewordedTitle : 0
    }
    if (post.title === '' || (dates !== 'same' && dates !== 'near')) return 1 / countSharing('title')
    // "Weeknotes" is common in the feed, and rare in its week.
    const distance = Math.abs((old.date ?? 0) - (post.date ?? 0)) * 1.5
    return 1 / Math.max(stored.countSameTitleNear(old, distance), incoming.countSameTitleNear(post, distance))
  }

  const scale = single ? SCORES.onlyAddress : 1
  const link = Math.max(rarity('link'), 1 / countSharing('slug')) * scale
  // An id adds no evidence if it repeats the link, or if several posts share it.
  const repeatsLink = link > 0 && (post.id === post.link || single || countSharing('id') > 1)
  const exactDate = rarity('time') * (mayLackTime(post.date ?? 0) ? SCORES.sameDay : 1)
  return {
    old,
    post,
    id: repeatsLink ? Math.max(0, rarity('id') * scale - link) : rarity('id') * scale,
    link,
    title: title(),
    words: Math.max(rarity('text'), rarity('opening') * SCORES.opening),
    date: dates === 'near' ? SCORES.nearDate : exactDate,
    dates,
  }
}

export const scoreOf = ({ id, link, title, words, date }: Likeness): number => id + link + title + words + date
