// A deliberately simple model of which articles should show. Feeds and addresses are numbered from 0, posts from 1.

export interface Copy {
  post: number
  feed: number
  /** Counts the copies in the order of their arrival. */
  order: number
  read: { day: number; step: number } | null
  /** The reader was the last to mark it read or unread. */
  isMarkedByReader?: boolean
  starred: boolean
  saved: boolean
  later: boolean
  tags: Set<number>
  highlights: Set<string>
  /** `null` until its episode is first saved. */
  episode: { saved: boolean } | null
  /** How far the reader had come when they last scrolled in it. */
  place: { progress: number; day: number; step: number } | null
  /** The Hide rules that have matched it, deleted ones too. */
  matches: Set<ModelRule>
  expired: boolean
  /** The copy that a merge shows in its place. */
  survivor: Copy | null
}

export interface ModelRule {
  word: string
  action: 'hide' | 'star' | 'read'
  scope: 'all' | 'folder' | number
}

const KEEP_MARKS = ['saved', 'later'] as const

export const WORDS = ['apple', 'quince', 'medlar']
export const wordOf = (post: number) => WORDS[post % WORDS.length]

const hasBetterEpisode = ({ episode }: Copy, than: Copy) =>
  episode !== null && (!than.episode || (episode.saved && !than.episode.saved))

const laterPlace = (one: Copy, other: Copy) => ((one.place?.step ?? 0) > (other.place?.step ?? 0) ? one : other).place

export class LibraryModel {
  /** The posts that each address lists. */
  readonly listed: number[][] = [
    [1, 2, 3],
    [2, 3, 4],
    [1, 3, 4, 5],
  ]
  readonly feeds = this.listed.map((_, address) => ({ address, state: 'subscribed', inFolder: false, quiet: false }))
  isFolderQuiet = false
  readonly copies: Copy[] = []
  readonly rules = new Set<ModelRule>()
  readonly merges: { kept: number; undo: () => void }[] = []
  /** The episodes that play next. */
  queue: Copy[] = []
  /** For each feed, the episodes that were saved for being its newest. */
  private readonly autoSaved = this.listed.map(() => new Set<Copy>())
  keepDays: number | null = null
  day = 0
  step = 0

  isKept = (copy: Copy) =>
    copy.starred ||
    copy.saved ||
    copy.later ||
    copy.tags.size > 0 ||
    copy.highlights.size > 0 ||
    copy.episode?.saved === true

  /** The copy that the reader's actions on this one apply to. */
  inView = (copy: Copy): Copy => (copy.survivor ? this.inView(copy.survivor) : copy)

  isShown = (copy: Copy) => this.isKept(copy) || !(this.isOutOfReach(copy) || this.isMuted(copy))

  /** Hidden by something other than a rule. */
  isOutOfReach = ({ survivor, expired, feed }: Copy) =>
    survivor !== null || expired || this.feeds[feed].state !== 'subscribed'

  private isMuted = ({ matches, feed }: Copy) =>
    matches.values().some((rule) => this.rules.has(rule) && this.covers(rule, feed))

  private covers = ({ scope }: ModelRule, feed: number) =>
    scope === 'all' || scope === feed || (scope === 'folder' && this.feeds[feed].inFolder)

  private copiesIn = (feed: number) => this.copies.filter((copy) => copy.feed === feed && !copy.survivor)

  mark(copy: Copy, { read, starred }: { read?: boolean; starred?: boolean }): void {
    if (copy.survivor) return this.mark(copy.survivor, { read, starred })
    copy.starred = starred ?? copy.starred
    if (read !== undefined && read !== Boolean(copy.read)) copy.isMarkedByReader = false
    if (read) copy.read ??= { day: this.day, step: this.step }
    if (read === false) Object.assign(copy, { read: null, expired: false })
  }

  /** Marks these stories read or unread, in all their visible copies. Returns the copies that changed. */
  markStories(copies: Copy[], read: boolean): Copy[] {
    const lacksMark = (copy: Copy) => Boolean(copy.read) !== read
    const own = copies.map(this.inView).filter(lacksMark)
    const isCopy = (copy: Copy) => this.isShown(copy) && lacksMark(copy) && own.some(({ post }) => post === copy.post)
    const changed = this.copies.filter((copy) => own.includes(copy) || isCopy(copy))
    for (const copy of changed) {
      this.mark(copy, { read })
      copy.isMarkedByReader = true
    }
    return changed
  }

  isQuiet = ({ feed }: Copy) => this.feeds[feed].quiet || (this.feeds[feed].inFolder && this.isFolderQuiet)

  private apply(rule: ModelRule, copy: Copy) {
    if (wordOf(copy.post) !== rule.word || !this.covers(rule, copy.feed)) return
    if (rule.action === 'hide') copy.matches.add(rule)
    else this.mark(copy, rule.action === 'star' ? { starred: true } : { read: true })
  }

  addRule(rule: ModelRule, applyNow: boolean) {
    this.rules.add(rule)
    const reached = this.copies.filter((copy) => this.isKept(copy) || !this.isOutOfReach(copy))
    if (applyNow) for (const copy of reached) this.apply(rule, copy)
  }

  poll() {
    for (const [feed, { address, state }] of this.feeds.entries()) {
      for (const post of state === 'subscribed' ? this.listed[address] : []) this.receive(feed, post)
    }
  }

  /**
   * Returns the feed's copy of a post, and makes one if there is none. Rules do not run on an article that was
   * standalone.
   */
  receive(feed: number, post: number, { read = false, wasStandalone = false } = {}): Copy {
    const stored = this.copiesIn(feed).find((copy) => copy.post === post)
    if (stored) return stored
    const unmarked = {
      read: null,
      starred: false,
      saved: false,
      later: false,
      tags: new Set<number>(),
      highlights: new Set<string>(),
      episode: null,
      place: null,
      expired: false,
      survivor: null,
    }
    const copy: Copy = { ...unmarked, post, feed, order: this.copies.length, matches: new Set() }
    this.copies.push(copy)
    if (read) this.mark(copy, { read })
    else if (this.copies.some((other) => other.post === post && other.read && other.isMarkedByReader)) {
      this.mark(copy, { read: true })
      copy.isMarkedByReader = true
    }
    if (!wasStandalone) for (const rule of this.rules) this.apply(rule, copy)
    return copy
  }

  applyRetention() {
    for (const copy of this.copies) {
      const isOld =
        copy.read !== null && this.day - Math.max(copy.read.day, copy.place?.day ?? 0) >= (this.keepDays ?? Infinity)
      copy.expired = isOld && !this.isKept(copy) && !copy.survivor && !this.queue.includes(copy)
    }
  }

  /** Saves `newest` unless the reader has removed it, and removes those that were saved this way before. */
  keepOnlyEpisode(feed: number, newest: Copy | undefined) {
    const earlier = this.autoSaved[feed]
    if (newest && !newest.episode?.saved && !earlier.has(newest)) {
      newest.episode = { saved: true }
      earlier.add(newest)
    }
    for (const saved of earlier) {
      const copy = this.inView(saved)
      if (copy === newest || copy.starred || copy.later || copy.tags.size > 0 || this.queue.includes(copy)) continue
      copy.episode &&= { saved: false }
      earlier.delete(saved)
    }
  }

  /** `kept` moves to the address of `absorbed`. Each post shows once, with the marks of both its copies. */
  merge(kept: number, absorbed: number) {
    const [own, other] = [this.feeds[kept], this.feeds[absorbed]]
    const { address } = own
    const takesFolder = other.inFolder && !own.inFolder
    const [step, count, theirs] = [this.step, this.copies.length, this.copiesIn(absorbed)]
    const pairs = theirs.flatMap((twin) => {
      const survivor = this.copiesIn(kept).find(({ post }) => post === twin.post)
      return survivor ? [{ twin, survivor, twinHad: { ...twin }, survivorHad: { ...survivor } }] : []
    })
    for (const { twin, survivor } of pairs) {
      this.mark(survivor, { read: twin.read ? true : undefined, starred: twin.starred || undefined })
      survivor.tags = survivor.tags.union(twin.tags)
      for (const mark of KEEP_MARKS) [survivor[mark], twin[mark]] = [survivor[mark] || twin[mark], false]
      survivor.highlights = survivor.highlights.union(twin.highlights)
      survivor.place = laterPlace(twin, survivor)
      if (this.queue.includes(twin))
        this.queue = this.queue.filter((copy) => copy !== survivor).map((copy) => (copy === twin ? survivor : copy))
      if (hasBetterEpisode(twin, survivor)) survivor.episode = twin.episode
      Object.assign(twin, { survivor, starred: false, tags: new Set(), highlights: new Set(), episode: null })
    }
    const taken = theirs.filter(({ survivor }) => !survivor)
    for (const copy of taken) copy.feed = kept
    const rules = [...this.rules].filter(({ scope }) => scope === absorbed)
    for (const rule of rules) rule.scope = kept
    Object.assign(own, { address: other.address, inFolder: own.inFolder || takesFolder })
    other.state = 'merged'

    const undo = () => {
      for (const { twin, survivor, twinHad, survivorHad } of pairs) {
        twin.survivor = null
        twin.place = laterPlace(twin, survivor)
        const wasReadSince = (survivor.read?.step ?? 0) > step
        this.mark(twin, { read: wasReadSince || undefined, starred: twinHad.starred && survivor.starred })
        if (twinHad.starred && !survivorHad.starred) survivor.starred = false
        twin.highlights = twinHad.highlights.intersection(survivor.highlights)
        survivor.highlights = survivor.highlights.difference(twin.highlights)
        for (const mark of KEEP_MARKS.filter((each) => twinHad[each] && survivor[each]))
          [twin[mark], survivor[mark]] = [true, survivorHad[mark]]
        twin.tags = twinHad.tags.intersection(survivor.tags)
        survivor.tags = survivor.tags.difference(twinHad.tags.difference(survivorHad.tags))
        if (hasBetterEpisode(twinHad, survivorHad)) {
          twin.episode = survivor.episode
          survivor.episode = survivorHad.episode
        } else twin.episode = twinHad.episode?.saved ? survivor.episode : twinHad.episode
      }
      for (const copy of [...taken, ...this.copiesIn(kept).filter(({ order }) => order >= count)]) copy.feed = absorbed
      for (const rule of rules) if (this.rules.has(rule) && rule.scope === kept) rule.scope = absorbed
      Object.assign(own, { address, inFolder: own.inFolder && !takesFolder })
      other.state = 'subscribed'
    }
    this.merges.push({ kept, undo })
  }
}
