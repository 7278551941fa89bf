import fc from 'fast-check'
import { expect, it } from 'vitest'
import { DAY, HOUR, SECOND } from '../../../shared/time'
import type { PostKey } from '../../feed/model'
import { matchPosts } from './match-posts'

const START = Date.UTC(2024, 0, 3)
const WORDS = 'anchor ballast capstan dinghy estuary fathom gangway halyard inlet jetty keel lantern'.split(' ')
const nameOf = (n: number) => `${WORDS[n % 12]} ${WORDS[(n * 5 + Math.floor(n / 12)) % 12]} log ${n}`

const draft = fc.record({ recurring: fc.nat(3), second: fc.nat(86_399), corrected: fc.nat(4) })

/** What a new blog engine does to the whole blog. */
const engineChange = fc.record({
  ids: fc.constantFrom('kept', 'new', 'links', 'none'),
  links: fc.constantFrom('kept', 'same slug', 'new slug'),
  dates: fc.constantFrom('kept', 'zone', 'day', 'build time', 'none'),
  zone: fc.integer({ min: -12, max: 12 }),
  titles: fc.constantFrom('kept', 'capitals'),
  text: fc.constantFrom('kept', 'cut', 'summary'),
})

function written({ recurring, second }, n: number): PostKey {
  const slug = nameOf(n).replaceAll(' ', '-')
  return {
    guid: `https://quay.example/?p=${n}`,
    url: `https://quay.example/2024/${slug}/`,
    title: recurring === 0 ? 'Weeknotes' : nameOf(n),
    date: START + n * 7 * DAY + second * SECOND,
    textHash: `text ${n}`,
    opening: `opening ${n}`,
  }
}

function rewritten(post: PostKey, n: number, corrected: boolean, { ids, links, dates, zone, titles, text }): PostKey {
  const url = {
    kept: post.url,
    'same slug': post.url!.replace('2024', 'posts'),
    'new slug': `https://new.example/${n}`,
  }[links]
  const shifted = post.date! + zone * HOUR
  const title = corrected && post.title !== 'Weeknotes' ? `${post.title} (updated)` : post.title
  return {
    guid: { kept: post.guid, new: `urn:entry:${n}`, links: url, none: null }[ids],
    url,
    title: titles === 'capitals' ? `${title.toUpperCase()}!` : title,
    date: {
      kept: post.date,
      zone: shifted,
      day: shifted - (shifted % DAY),
      'build time': START + 999 * DAY,
      none: null,
    }[dates],
    textHash: text === 'kept' ? post.textHash : `summary ${n}`,
    opening: text === 'summary' ? `summary ${n}` : post.opening,
  }
}

it('whatever traits a move rewrites, no post is duplicated and no two posts are merged', () => {
  const blog = fc.array(draft, { minLength: 12, maxLength: 40 })
  const property = fc.property(
    blog,
    engineChange,
    fc.nat(3),
    fc.nat(3),
    fc.nat(3),
    (drafts, change, unseen, added, dropped) => {
      const posts = drafts.map(written)
      const stored = posts.slice(unseen, posts.length - added)
      const listed = [...posts.keys()].slice(dropped).toReversed()
      const incoming = listed.map((n) => rewritten(posts[n], n, drafts[n].corrected === 0, change))
      const matches = matchPosts(stored, incoming, { moved: true })

      const hasUsableDates = !['build time', 'none'].includes(change.dates)
      const keepsMoreThanTitle = hasUsableDates || change.links !== 'new slug' || change.text !== 'summary'
      listed.forEach((n, place) => {
        const own = n >= unseen && n < posts.length - added ? n - unseen : 'new'
        // With only its id and a recurring or altered title left, a post may count as new, but never as another post.
        const hasOwnTitle = posts[n].title !== 'Weeknotes' && drafts[n].corrected !== 0
        expect(keepsMoreThanTitle || hasOwnTitle ? [own] : [own, 'new']).toContain(matches[place])
      })
    },
  )
  fc.assert(property, { seed: 12, numRuns: 600 })
})
