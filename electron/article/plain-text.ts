import { Parser } from 'htmlparser2'
import { pictureUrlOf } from '../../shared/local-addresses'
import { BLOCKS } from './markup/vocabulary'

const EXCERPT_LENGTH = 220

export const collapseSpace = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim()

/** Chinese, Japanese and Thai put no spaces between words, which average about two characters, or four in Thai. */
export function countWords(text: string): number {
  let words = 0
  let isInWord = false
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === 0x20) isInWord = false
    else if (code >= 0x3040 && code <= 0x9fff) words += 0.5
    else if (code >= 0xe00 && code <= 0xeff) words += 0.25
    else if (!isInWord) {
      words++
      isInWord = true
    }
  }
  return Math.ceil(words)
}

export function excerptOf(text: string): string {
  if (text.length <= EXCERPT_LENGTH) return text
  const space = text.lastIndexOf(' ', EXCERPT_LENGTH)
  const opening = text.slice(0, space > EXCERPT_LENGTH / 2 ? space : EXCERPT_LENGTH)
  return `${opening.replace(/[\ud800-\udbff]$/, '')}…`
}

/** The text and pictures of markup that `prepareText` gave, so that neither need be stored beside it. */
export function readPrepared(html: string): { text: string; pictures: string[] } {
  const pictures = new Set<string>()
  let text = ''
  let isInCard = false
  new Parser({
    onopentag(name, attributes) {
      if (name === 'a') isInCard = 'class' in attributes
      if (BLOCKS.has(name) || isInCard) text += ' '
      const picture = pictureUrlOf(attributes.poster ?? attributes.src ?? '')
      if (picture) pictures.add(picture)
    },
    onclosetag(name) {
      if (BLOCKS.has(name) || isInCard) text += ' '
      isInCard = false
    },
    ontext(run) {
      text += run
    },
  }).end(html)
  return { text: collapseSpace(text), pictures: [...pictures] }
}
