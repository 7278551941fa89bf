import { escapeUTF8 as escape } from 'entities'
import { Parser } from 'htmlparser2'
import { pictureAddress } from '../../shared/local-addresses'
import type { Attachment } from '../text/attachment'
import { identifyingParameters } from '../text/picture-sizes'
import { resourceUrl } from './addresses'
import type { RawText } from './model'
import { isCounter, pictureName } from './pictures'
import { sanitise, TEXT_SLOT } from './sanitise'

const FIGURE_CLASS = 'attached'

/** A post's attached pictures, without counters and those that it may not link to. */
export function usableAttachments(raw: RawText): Attachment[] {
  return (raw.attached ?? []).flatMap((attachment) => {
    const url = resourceUrl(attachment.url, raw)
    if (!url || isCounter(url)) return []
    return { ...attachment, url: url.href.replace(/#.*/, ''), description: attachment.description.replaceAll('\0', '') }
  })
}

/** As `chart.png?id=1` and `chart.png?id=2` do. */
function differInQuery(one: string, other: string): boolean {
  const chosen = identifyingParameters(one)
  return [...identifyingParameters(other)].some(([name, value]) => (chosen.get(name) ?? value) !== value)
}

/** Those that the text does not show already, in any size. */
export function notShown(attached: Attachment[], shown: string[]): Attachment[] {
  const byName = Map.groupBy(attached.length > 0 ? shown : [], pictureName)
  return attached.filter(({ url }) => (byName.get(pictureName(url)) ?? []).every((other) => differInQuery(url, other)))
}

export function attachedFigure(url: string, description: string, caption: string): string {
  const picture = `<img src="${escape(pictureAddress(url))}" alt="${escape(description)}" />`
  const below = caption ? ['<figcaption>', TEXT_SLOT, '</figcaption>'] : []
  return sanitise([`<figure class="${FIGURE_CLASS}">`, picture, ...below, '</figure>'], [caption])
}

/** Separates prepared markup into what the author wrote and the figures of its attached pictures. */
function splitAttached(html: string): { own: string; figures: string } {
  const parts = { own: '', figures: '' }
  let [done, isInFigure] = [0, false]
  const takeUpTo = (end: number): void => {
    parts[isInFigure ? 'figures' : 'own'] += html.slice(done, end)
    ;[done, isInFigure] = [end, !isInFigure]
  }
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      if (name === 'figure' && attributes.class === FIGURE_CLASS) takeUpTo(parser.startIndex)
    },
    onclosetag(name) {
      if (name === 'figure' && isInFigure) takeUpTo(parser.endIndex + 1)
    },
  })
  parser.end(html)
  takeUpTo(html.length)
  return parts
}

export const withoutAttached = (html: string): string => splitAttached(html).own

export const attachedIn = (html: string): string => splitAttached(html).figures
