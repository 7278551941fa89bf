import { DAY } from '../../shared/time'
import type { Page } from '../testing/fake-web'
import type { Rig } from '../testing/rig'
import { HOME, type Post } from '../testing/samples'
import { Site } from '../testing/site'
import { ARCHIVE_HOST, WebArchiveStandIn } from '../testing/web-archive'

export const from = 'web-archive'
export const PARKED = {
  body: '<title>orchard.example</title><h1>orchard.example is for sale</h1><p>Buy this domain.</p>',
}
export const PICTURE = { body: Buffer.from('89504e470d0a1a0a0000', 'hex'), headers: { 'content-type': 'image/png' } }

export const pageOf = ({ title, date, html }: Post, siteName = 'Orchard Diary'): Page => ({
  body: `<!doctype html><title>${title} | ${siteName}</title><article><h1>${title}</h1><time datetime="${new Date(date!).toISOString()}"></time>${html}</article>`,
})

export const listOf = (posts: Post[], siteName = 'Orchard Diary'): Page => ({
  body: `<!doctype html><title>${siteName}</title><main>${posts
    .map(
      ({ title, link, date }) =>
        `<article><h2><a href="${link}">${title}</a></h2><time datetime="${new Date(date!).toISOString()}"></time></article>`,
    )
    .join('')}</main>`,
})

export async function serveArchive(rig: Rig) {
  const archive = new WebArchiveStandIn(rig.clock.now)
  rig.web.serve({ [ARCHIVE_HOST]: archive.answer })
  await rig.reader.updateSettings({ webArchiveUrl: `https://${ARCHIVE_HOST}` })
  return archive
}

/** A blog of fifteen posts, whose last ten are stored, and whose site has since gone. */
export async function deadBlog(rig: Rig) {
  const archive = await serveArchive(rig)
  const site = Object.assign(new Site(rig.web), { count: 15 })
  const feedId = await rig.subscribe(HOME)
  rig.web.serve({ 'orchard.example': { status: 410 } })
  await rig.reader.refresh({ feedId })
  await rig.settle()
  const run = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, n) => site.post(last - n))
  return {
    archive,
    site,
    feedId,
    run,
    capturePosts: (first: number, last: number) =>
      run(first, last).forEach((post) => archive.capture(post.link, post.date! + DAY, pageOf(post))),
    async revive() {
      await rig.reader.fetchArchive({ feedId, from })
      await rig.settle()
      return (await rig.feed(feedId)).archive
    },
  }
}
