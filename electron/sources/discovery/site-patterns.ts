import type { MessageId } from '../../../shared/translate'

const YOUTUBE = 'https://www.youtube.com/feeds/videos.xml'
const GITHUB = 'https://github.com'

interface Pattern {
  /** Matched against host, path and query, without `www.`. */
  page: RegExp
  /** Tried in order; `$1` is the first group. */
  feeds?: string[]
  /**
   * The page is a part of something larger, such as a repository's releases. This feed is offered as well as those that
   * the page lists.
   */
  isPart?: true
  /** The address in `feeds` returns a directory entry that names the real feed. */
  isDirectory?: true
  /** Shown if no feed is found. Parent pages are then not searched, because their feed would be the wrong one. */
  noFeedMessage?: MessageId
}

/** The first row that matches decides. */
const PATTERNS: Pattern[] = [
  { page: /^youtube\.com\/channel\/([\w-]+)/, feeds: [`${YOUTUBE}?channel_id=$1`] },
  { page: /^youtube\.com\/user\/([\w.-]+)/, feeds: [`${YOUTUBE}?user=$1`] },
  {
    page: /^youtube\.com\/(?:playlist|watch)\?(?:.*&)?list=([\w-]+)/,
    feeds: [`${YOUTUBE}?playlist_id=$1`],
    isPart: true,
  },
  // The feed of a handle or a video needs the channel's id, which only the page has.
  { page: /^youtube\.com\/(?!feeds\/)./, noFeedMessage: 'discovery.noYouTubeChannel' },
  { page: /^(?:youtube|tiktok|threads)\.(?:com|net)\// },
  {
    page: /^github\.com\/([\w-]+\/[\w.-]+)\/(discussions\/categories\/[^/?.]+|discussions|releases|tags|wiki)(?:[/?]|$)/,
    feeds: [`${GITHUB}/$1/$2.atom`],
    isPart: true,
  },
  // A slash after the branch's name may start a folder or be part of the name, so both are tried.
  {
    page: /^github\.com\/([\w-]+\/[\w.-]+)\/(?:commits|tree)\/(([^/?]+)(?:\/[^/?]+)*)/,
    feeds: [`${GITHUB}/$1/commits/$2.atom`, `${GITHUB}/$1/commits/$3.atom`],
  },
  { page: /^github\.com\/([\w-]+\/[\w.-]+)\/commits\b/, feeds: [`${GITHUB}/$1/commits.atom`] },
  {
    page: /^github\.com\/([\w-]+\/[\w.-]+?)(?:\.git)?(?:[/?]|$)/,
    feeds: [`${GITHUB}/$1/releases.atom`, `${GITHUB}/$1/commits.atom`],
  },
  { page: /^github\.com\/([\w-]+)\/?(?:\?|$)/, feeds: [`${GITHUB}/$1.atom`] },
  {
    page: /^reddit\.com\/r\/([\w+]+)/,
    feeds: ['https://www.reddit.com/r/$1/.rss'],
    noFeedMessage: 'discovery.reddit',
  },
  {
    page: /^reddit\.com\/u(?:ser)?\/([\w-]+)/,
    feeds: ['https://www.reddit.com/user/$1/.rss'],
    noFeedMessage: 'discovery.reddit',
  },
  { page: /^reddit\.com\//, noFeedMessage: 'discovery.reddit' },
  { page: /^bsky\.app\/profile\/[^/?]+\/(?:feed|lists)\//, noFeedMessage: 'discovery.noBlueskyFeed' },
  { page: /^bsky\.app\/profile\/([^/?]+)/, feeds: ['https://bsky.app/profile/$1/rss'] },
  { page: /^medium\.com\/(tag\/[^/?]+|(?!feed\/|p\/)[^/?]+)/, feeds: ['https://medium.com/feed/$1'] },
  // A section's feed needs a number that only its page has.
  { page: /^[\w-]+\.substack\.com\/s\//, noFeedMessage: 'discovery.noSectionFeed' },
  { page: /^([\w-]+\.(?:medium|substack)\.com)\//, feeds: ['https://$1/feed'] },
  { page: /^substack\.com\/@([\w-]+)/, feeds: ['https://$1.substack.com/feed'] },
  {
    page: /^(?:podcasts|itunes)\.apple\.com\/(?:\w+\/)?podcast\/(?:[^/?]+\/)?id(\d+)/,
    feeds: ['https://itunes.apple.com/lookup?id=$1'],
    isDirectory: true,
    noFeedMessage: 'discovery.noAppleFeed',
  },
  // Mastodon runs on any host.
  { page: /^[^/]+\/(?:@|users\/)(\w+)(?:\/\d*)?(?:\?|$)/, feeds: ['/@$1.rss'] },
  { page: /^[^/]+\/tags\/([^/?.]+)$/, feeds: ['/tags/$1.rss'] },
]

/**
 * Pages that name their feed in embedded data and not in a link: the page's address, the pattern to find, and the
 * feed's address.
 */
const FEEDS_IN_TEXT: [page: RegExp, text: RegExp, feed: string][] = [
  [
    /^youtube\.com\/(?:watch\?|shorts\/|live\/)/,
    /(?:itemprop="channelId" content=|"(?:externalChannelId|channelId)":\s?)"(UC[\w-]{1,40})"/,
    `${YOUTUBE}?channel_id=$1`,
  ],
  [/^youtube\.com\/(?:@|c\/)/, /"externalId":\s?"(UC[\w-]{1,40})"/, `${YOUTUBE}?channel_id=$1`],
  [/^itunes\.apple\.com\/lookup\?/, /"feedUrl"\s{0,9}:\s{0,9}"([^"]{1,2000})"/, '$1'],
]

const addressOf = (url: URL): string => url.host.replace(/^(?:www|m|old|new)\./, '') + url.pathname + url.search

const fillTemplate = (template: string, match: RegExpExecArray): string =>
  template.replace(/\$(\d)/g, (_, group: string) => match[Number(group)] ?? '')

export type KnownSite = Omit<Pattern, 'page'> & { feeds: string[] }

/** What is known of the feeds of a page on one of the large sites. */
export function patternFor(pageUrl: string): KnownSite {
  const url = URL.parse(pageUrl)
  for (const { page, feeds = [], ...rest } of PATTERNS) {
    const match = url && page.exec(addressOf(url))
    if (!match) continue
    return {
      ...rest,
      feeds: [...new Set(feeds.flatMap((feed) => URL.parse(fillTemplate(feed, match), url)?.href ?? []))],
    }
  }
  return { feeds: [] }
}

/** The feed that a reply from one of those sites names in its data. */
export function feedInText(pageUrl: string, text: string): string | null {
  const url = URL.parse(pageUrl)
  const row = url && FEEDS_IN_TEXT.find(([page]) => page.test(addressOf(url)))
  const match = row?.[1].exec(text)
  // JSON may escape slashes and ampersands.
  return row && match ? fillTemplate(row[2], match).replaceAll('\\/', '/').replaceAll('\\u0026', '&') : null
}

/**
 * Rewrites YouTube's short and mobile addresses. They redirect to another origin, and the cookie from `headersFor`
 * would be dropped.
 */
export const usualAddress = (url: string): string =>
  url
    .replace(/^https?:\/\/youtu\.be\/([\w-]+).*/, 'https://www.youtube.com/watch?v=$1')
    .replace(/^https?:\/\/(?:m\.)?youtube\.com\//, 'https://www.youtube.com/')

/**
 * In Europe, YouTube redirects visitors to a consent form. This cookie declines consent, and is the same for every
 * user.
 */
export const headersFor = (url: string): Record<string, string> | undefined =>
  /^https:\/\/www\.youtube\.com\/(?!feeds\/)/.test(url) ? { cookie: 'SOCS=CAI' } : undefined
