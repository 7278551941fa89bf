import type { PreparedText, RawText } from './model'
import { prepareText } from './prepare-text'

export const HOME = 'https://harbour.example/'
export const POST = `${HOME}log/pilot`

/** Prepares `html` as the text of the post at `POST`. */
export const prepare = (html: string, raw?: Partial<RawText>): PreparedText =>
  prepareText({ html, baseUrl: POST, postUrl: POST, source: `${HOME}feed`, ...raw })
