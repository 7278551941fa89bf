import { escapeUTF8 as escape } from 'entities'
import type { Attachment } from '../text/attachment'
import { widthAskedFor, withoutSize } from '../text/picture-sizes'

/** A picture that a feed gives beside a post's text. */
export interface AttachedPicture {
  url: string
  description: string
  /** Where the feed declares it. */
  width?: number
}

const MAX_PICTURES = 50

/** The widest of one picture's sizes, with the first description that any of them has. */
export function widestOf(sizes: AttachedPicture[]): AttachedPicture[] {
  const widthOf = ({ url, width }: AttachedPicture): number => width ?? widthAskedFor(url)
  const description = sizes.find((size) => size.description)?.description ?? ''
  const [widest] = sizes.toSorted((one, other) => widthOf(other) - widthOf(one) || 0)
  return widest ? [{ ...widest, description }] : []
}

export const uniquePictures = (pictures: AttachedPicture[]): AttachedPicture[] =>
  [...Map.groupBy(pictures, ({ url }) => withoutSize(url)).values()].flatMap(widestOf)

/** If a titled post has a single picture, that is its cover and goes before the text. Otherwise pictures follow it. */
export function attachmentsOf(pictures: AttachedPicture[], isTitled: boolean): Attachment[] {
  const isCover = isTitled && pictures.length === 1
  return pictures.slice(0, MAX_PICTURES).map(({ url, description }) => ({ url, description, isCover }))
}

/** Adds the address that a link post is about to its HTML, unless the text already has it. */
export function withSubject(html: string, url: string | null): string {
  if (!url || html.includes(url) || html.includes(escape(url))) return html
  return `${html}<p><a href="${escape(url)}">${escape(url)}</a></p>`
}
