import { escapeUTF8 as escape } from 'entities'
import { classPattern, classWordsOf, lineOf, nameWords, outermost, selfAndAncestors, templateKeyOf, walk } from './dom'
import { Boilerplate } from './boilerplate'
import { metaOf } from './page-titles'
import { Sizes } from './sizes'

const FORUM_TYPE = /DiscussionForumPosting|QAPage/
const ARTICLE_TYPE = /NewsArticle|BlogPosting|TechArticle/
const FORUM_ENGINE = /discourse|vbulletin|phpbb|xenforo|nodebb|flarum|mybb|bbpress/i
/** Lemmy, Lobsters, Hacker News, old Reddit and Tildes name no generator. */
const FORUM_MARKUP = '.lemmy-site, .story_liner, .fatitem, .commentarea > .sitetable, .topic-comments'
/** Slashdot's stories are articles to a reader of its feed, and discussions to someone who saves one. */
const DISCUSSED_STORY = '#commentlisting'
const THREAD_ADDRESS = /(?:show|view)(?:thread|topic)|\/item\?id=|\/thread-\d|\/threads\/[^/]*\.\d+/i
const FORUM_ADDRESS =
  /\/\/(?:forums?|discuss\w*|community|bbs|boards?)\.|\/(?:forums?|threads?|topics?|t|d|questions|discussions?|comments|talk|issues)\//i

/** How strongly a page's markup and address suggest a discussion. Call it before `tidyPage` removes the JSON-LD. */
export function forumSigns(document: Document, url: string, isFeedPost: boolean): 'sure' | 'likely' | 'none' {
  const types = [...document.querySelectorAll('script[type="application/ld+json"], [itemtype]')].map(
    (each) => each.getAttribute('itemtype') ?? each.textContent,
  )
  const addresses = `${url} ${metaOf(document, 'og:url')}`
  if (FORUM_ENGINE.test(metaOf(document, 'generator')) || THREAD_ADDRESS.test(addresses)) return 'sure'
  if (types.some((type) => FORUM_TYPE.test(type)) || document.querySelector(FORUM_MARKUP)) return 'sure'
  if (!isFeedPost && document.querySelector(DISCUSSED_STORY)) return 'sure'
  return FORUM_ADDRESS.test(addresses) && !types.some((type) => ARTICLE_TYPE.test(type)) ? 'likely' : 'none'
}

const MESSAGE = classPattern(
  'post|postbody|postmsg|message|msg|comment|commtext|reply|answer|content|body|text|cooked|prose|md|markdown|bb wrapper',
)
const AUTHOR = classPattern('author|username|user name|creator|poster|hnuser|nickname|user|name|member')
const PROFILE_LINK =
  /\/(?:u|users?|members?|profile|people|~[\w-]+)(?:\/|\?|\.php|$)|memberlist|[?&]action=profile|\/user-\d/i
const DATE = classPattern('date|time|timestamp|age|posted|created')
const SIGNATURE = classPattern(
  'signature|sig|postsignature|reactions?|likes?|votes?|last edit\\w*|edited|postedit|expand link',
)
const REPLIES = classPattern('comments?|commtext|answers?|replies')
/** The least share of the page's prose that the messages must have. */
const LEAST_SHARE = 0.2
const LONGEST_NAME = 40

export interface Post {
  /** The whole message, with its author, date and controls. */
  frame: Element
  text: Element
}

/** Elements that may be the texts of messages, grouped by the part of the template that made them. */
function candidates(body: Element): Element[][] {
  const title = body.querySelector('h1')
  const titleAncestors = new Set(title && selfAndAncestors(title))
  const kinds = new Map<string, Element[]>()
  walk(body, (element) => {
    if (/^(?:nav|aside|pre|svg|p|a|form)$/.test(element.localName)) return element.localName === 'form'
    // Old Reddit's sidebar is marked up as its messages are.
    if (element.classList.contains('side')) return false
    if (!/^(?:div|td|article|section|blockquote|span)$/.test(element.localName)) return true
    const own = [...element.classList, element.id.replace(/\d+/g, '')].filter((name) => MESSAGE.test(nameWords([name])))
    if (element.getAttribute('itemprop') === 'text') own.push('itemprop')
    if (titleAncestors.has(element)) return true
    // A class may be used for other things too, so its elements are also grouped by their parent.
    const parentKey = templateKeyOf(element.parentElement ?? body)
    for (const name of own.flatMap((each) => [`${parentKey} ${each}`, each])) {
      const all = kinds.get(name) ?? []
      if (!all.at(-1)?.contains(element)) all.push(element)
      kinds.set(name, all)
    }
    return true
  })
  return [...kinds.values()].filter((all) => all.length >= 2)
}

/** A text's frame is its largest ancestor that contains no other message's text. */
function withFrames(texts: Element[]): Post[] {
  const counts = new Map<Element, number>()
  for (const text of texts) for (const each of selfAndAncestors(text)) counts.set(each, (counts.get(each) ?? 0) + 1)
  return texts.map((text) => ({
    text,
    frame: selfAndAncestors(text).findLast((each) => counts.get(each) === 1) ?? text,
  }))
}

/** The elements that stand around a message's text. Some forums give its author a table row of their own. */
function surroundings({ frame, text }: Post): Element[] {
  const above = frame.localName === 'tr' ? frame.previousElementSibling : null
  const found: Element[] = []
  for (const part of above ? [above, frame] : [frame])
    if (part !== text) walk(part, (each) => each !== text && found.push(each) > 0)
  return found
}

function authorOf(around: Element[]): string {
  const named = (isWanted: (element: Element) => boolean): string | undefined =>
    around
      .values()
      .filter(isWanted)
      .map(lineOf)
      .find((name) => name.length > 1 && name.length <= LONGEST_NAME)
  return (
    named((each) => each.localName === 'a' && PROFILE_LINK.test(each.getAttribute('href') ?? '')) ??
    named(
      (each) =>
        each.getAttribute('itemprop') === 'name' || (each.children.length <= 1 && AUTHOR.test(classWordsOf(each))),
    ) ??
    named((each) => /^(?:b|strong)$/.test(each.localName) && each.closest('dt, td, header') !== null) ??
    ''
  )
}

/** The fallback for the author's name: the first short line around the text. */
function firstLineOf(around: Element[]): string {
  const line =
    around
      .values()
      .filter((each) => each.children.length === 0)
      .map(lineOf)
      .find(Boolean) ?? ''
  return line.length <= LONGEST_NAME && /\p{L}/u.test(line) ? line : ''
}

function dateOf(around: Element[]): string {
  const stamps = [
    ...around.filter(({ localName }) => localName === 'time'),
    ...around.filter((each) => DATE.test(classWordsOf(each))),
  ]
  return (
    stamps
      .values()
      .map((each) => lineOf(each) || (each.getAttribute('datetime') ?? '').slice(0, 10))
      .find((text) => /\d/.test(text) && text.length <= LONGEST_NAME) ?? ''
  )
}

/** The messages of a discussion. With `needsAuthors`, it is empty unless most of them name an author. */
export function postsOf(body: Element, needsAuthors: boolean): Post[] {
  const sizes = new Sizes()
  const groups = candidates(body)
    .map((texts) => {
      // A post's text may appear a second time in a preview.
      const distinct = [...new Map(texts.map((text) => [sizes.of(text).text, text])).values()]
      const prose = distinct.reduce((sum, text) => sum + sizes.of(text).prose, 0)
      const all = texts.reduce((sum, text) => sum + sizes.of(text).text, 0)
      return { texts, prose, score: prose - (all - prose) * 0.4 }
    })
    .filter(({ prose }) => prose > sizes.of(body).prose * LEAST_SHARE)
    .toSorted((one, other) => other.score - one.score)
  for (const { texts, prose } of groups.slice(0, 12)) {
    if (prose < (groups[0]?.prose ?? 0) * 0.5) continue
    const posts = withFrames(texts)
    const signed = posts.filter((post) => authorOf(surroundings(post)) !== '')
    if (signed.length >= 2 && signed.length >= posts.length * 0.6) return posts
  }
  return needsAuthors ? [] : withFrames(groups[0]?.texts ?? [])
}

/** Whether the messages answer a text that is not one of them, as on a site of links or questions. */
export const areReplies = ([first]: Post[]): boolean =>
  first !== undefined &&
  selfAndAncestors(first.text).some(
    (each) => REPLIES.test(classWordsOf(each) + nameWords([each.id])) && each.localName !== 'body',
  )

/** Whether the messages are the page's main content, and neither comments on an article nor a list of articles. */
export function areMainContent(posts: Post[], body: Element): boolean {
  const sizes = new Sizes()
  const [first] = posts
  const prose = posts.reduce((sum, { frame }) => sum + sizes.of(frame).prose, 0)
  if (!first || prose < sizes.of(body).prose * 0.7) return false
  return !areReplies(posts) && posts.every(({ frame }) => !frame.querySelector('h1, h2'))
}

/** Who wrote the first message. */
export const starterOf = ([first]: Post[]): string => (first ? authorOf(surroundings(first)) : '')

/** Each message under its author and date. */
export function threadHtml(posts: Post[]): string {
  const sizes = new Sizes()
  const boilerplate = new Boilerplate(new Map(), sizes)
  const isExtra = (part: Element): boolean =>
    SIGNATURE.test(classWordsOf(part) + nameWords([part.getAttribute('data-role') ?? ''])) ||
    /^(?:control|name)$/.test(boilerplate.reasonFor(part) ?? '')
  return posts
    .map((post) => {
      for (const unseen of post.frame.querySelectorAll('.visually-hidden, .sr-only')) unseen.remove()
      const around = surroundings(post)
      const [author, date] = [authorOf(around) || firstLineOf(around), dateOf(around)]
      const credit = [author && `<b>${escape(author)}</b>`, escape(date)].filter(Boolean).join(' · ')
      const extras = outermost(
        post.text,
        (each) =>
          sizes.of(each).prose <= sizes.of(post.text).prose / 2 &&
          sizes.of(each).text < sizes.of(post.text).text * 0.8 &&
          isExtra(each),
      )
      for (const extra of extras) extra.remove()
      return `<section>${credit && `<p>${credit}</p>`}${post.text.innerHTML}</section>`
    })
    .join('<hr>')
}
