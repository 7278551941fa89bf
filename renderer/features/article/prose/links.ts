import type { LinkedPost } from '../../../../shared/reading'
import { t } from '../../../../shared/translate'
import { openLinkedArticle } from '../../../state/articles/marking'
import { pushHistory } from '../../../state/navigation/history'
import { useNavigation } from '../../../state/navigation/store'
import { reader } from '../../../state/reader'
import { unfoldAround } from '../text/reveal'
import { useShownText } from '../text/shown-text'
import { anchorFromWeb, anchorIn } from './anchors'

const MAX_LINKS_LOOKED_UP = 1000

function show(target: HTMLElement): void {
  unfoldAround(target)
  if (target.tabIndex < 0) target.tabIndex = -1
  target.focus({ preventScroll: true })
  const isSection = target.closest('h1, h2, h3, h4, h5, h6') ?? target.offsetHeight > innerHeight / 2
  target.scrollIntoView({ block: isSection ? 'start' : 'center' })
}

/** Scrolls to an element of the open article, and adds a history entry. */
export function jumpTo(target: HTMLElement): void {
  pushHistory()
  show(target)
}

/** Scrolls to the element with this fragment. Returns whether the open article has one. */
export function showAnchor(fragment: string): boolean {
  const prose = useShownText.getState().map?.root
  const target = prose && anchorFromWeb(prose, fragment)
  if (target) show(target)
  return Boolean(target)
}

/** The stored post for each address. A link to the open article gives `null`, so that it opens in the browser. */
async function storedPostsAt(urls: string[]): Promise<(LinkedPost | null)[]> {
  const { articleId } = useNavigation.getState()
  // If the look-up fails, the link still opens in the browser.
  const posts = await reader.findHeldPosts({ urls }).catch(() => [])
  return posts.map((post) => (post?.id === articleId ? null : post))
}

/** Marks the links that lead to stored posts, and so open in Homing. */
export async function markStoredLinks(prose: HTMLElement): Promise<void> {
  const links = [...prose.querySelectorAll<HTMLAnchorElement>('a[href^="http"]')].slice(0, MAX_LINKS_LOOKED_UP)
  const posts = links.length > 0 ? await storedPostsAt(links.map(({ href }) => href)) : []
  for (const [at, link] of links.entries()) {
    const post = posts[at]
    if (!post) continue
    link.dataset.stored = ''
    link.title = t('article.heldLink', { title: post.title || t('common.untitled') })
  }
}

/** With Ctrl, Cmd, Shift or the middle button, even a stored post opens in the browser. */
export async function followLink(href: string, click: MouseEvent, prose: HTMLElement): Promise<void> {
  if (href.startsWith('#')) {
    const target = anchorIn(prose, href.slice(1))
    return target ? jumpTo(target) : undefined
  }
  const wantsBrowser = click.button === 1 || click.ctrlKey || click.metaKey || click.shiftKey
  const [post] = wantsBrowser ? [] : await storedPostsAt([href])
  if (post) openLinkedArticle(post, URL.parse(href)?.hash.slice(1))
  else await reader.openExternal({ url: href })
}
