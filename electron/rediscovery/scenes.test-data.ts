import type { Route } from '../testing/fake-web'
import type { Rig } from '../testing/rig'
import { FEED, HOME, homepage, posts, rss, status } from '../testing/samples'

export const NEW = 'https://press.example/orchard'
export const NEW_HOME = 'https://cider.example/'

/** The blog of `subscribeToBlog`, one post later. */
export const successor = rss(posts(2, 6))
/** Another owner's feed, with another title and no shared post. */
export const stranger = rss(posts(1, 9, { topic: 'Casino' }), { title: 'Lucky Spins' })
/** Routes in which the homepage lists the successor, at `NEW`. */
export const relisted = { [HOME]: homepage(NEW), [NEW]: successor }
export const goneAndRelisted = { ...relisted, [FEED]: status(404) }

export const announcing = (url: string, items = posts(1, 5)) =>
  rss(items, { head: `<itunes:new-feed-url>${url}</itunes:new-feed-url>` })
export const xmlRedirect = (url: string) => ({ body: `<redirect><newLocation>${url}</newLocation></redirect>` })
export const refreshTo = (url: string, head = '') => ({
  body: `<!doctype html><html><head><meta http-equiv="refresh" content="0; url=${url}">${head}</head></html>`,
})

/** A subscription's state once all work has settled. Each of its moves is given as "status address". */
export async function standing(rig: Rig, feedId: number) {
  await rig.settle()
  const { url, homepage, error, title } = await rig.feed(feedId)
  const moves = (await rig.reader.listMoves()).filter((move) => move.feedId === feedId)
  const articles = (await rig.articles({ feedId })).length
  return { url, homepage, error, title, articles, moves: moves.map((move) => `${move.status} ${move.to}`) }
}

/** Serves `routes`, refreshes the feed, and returns its state. */
export async function refreshed(rig: Rig, feedId: number, routes: Record<string, Route> = {}) {
  rig.web.serve(routes)
  await rig.reader.refresh({ feedId })
  return standing(rig, feedId)
}

/** Serves `routes`, searches the blog's site for its feed, and returns the subscription's state. */
export async function rediscovered(rig: Rig, feedId: number, routes: Record<string, Route> = {}) {
  rig.web.serve(routes)
  await rig.reader.rediscover({ feedId })
  return standing(rig, feedId)
}

export const lastMove = async (rig: Rig) => ({ id: (await rig.reader.listMoves()).at(-1)?.id ?? 0 })

// The usual outcomes, to match against a subscription's state.
export const adopted = { url: NEW, articles: 6, error: null, moves: [`applied ${NEW}`] }
export const suggested = { url: FEED, articles: 5, moves: [`suggested ${NEW}`] }
export const untouched = { url: FEED, homepage: HOME, articles: 5, moves: [] }
