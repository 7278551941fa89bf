import { Tokenizer } from 'htmlparser2'

export interface PageTag {
  name: string
  attributes: Map<string, string>
  /** What is inside an anchor, a title or a script, with the `alt` of any pictures. */
  text: string
  /** The text just before the tag, back to the previous anchor at most. */
  before: string
}

const WANTED = new Set(['a', 'area', 'base', 'link', 'meta', 'title', 'img', 'html', 'body', 'script', 'time'])
const LONGEST_TEXT = 4000
const LONGEST_BEFORE = 120
const ignore = (): void => {}

/** The tags that discovery reads, in page order. No tree is built, so nesting costs nothing. */
export function pageTags(html: string): PageTag[] {
  const tags: PageTag[] = []
  let tagBeingRead: PageTag | null = null
  let tagCollectingText: PageTag | null = null
  let key = ''
  let value = ''
  let before = ''

  const addText = (text: string): void => {
    if (tagCollectingText?.name !== 'a' && tagCollectingText?.name !== 'script')
      before = (before + text.slice(-LONGEST_BEFORE)).slice(-LONGEST_BEFORE)
    if (tagCollectingText && tagCollectingText.text.length < LONGEST_TEXT)
      tagCollectingText.text += text.slice(0, LONGEST_TEXT)
  }
  const endTag = (): void => {
    if (tagBeingRead?.name === 'img') addText(` ${tagBeingRead.attributes.get('alt') ?? ''} `)
    else if (tagBeingRead) tags.push(tagBeingRead)
    if (
      tagBeingRead?.name === 'a' ||
      (['title', 'script'].includes(tagBeingRead?.name ?? '') && tagCollectingText?.name !== 'a')
    )
      tagCollectingText = tagBeingRead
    tagBeingRead = null
  }
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname(start, end) {
        const name = html.slice(start, end).toLowerCase()
        tagBeingRead = WANTED.has(name) ? { name, attributes: new Map(), text: '', before } : null
        if (name === 'a' || name === 'body') before = ''
      },
      onattribname: (start, end) => (key = html.slice(start, end).toLowerCase()),
      onattribdata: (start, end) => (value += html.slice(start, end)),
      onattribentity: (codePoint) => (value += String.fromCodePoint(codePoint)),
      onattribend() {
        if (tagBeingRead && !tagBeingRead.attributes.has(key)) tagBeingRead.attributes.set(key, value.trim())
        value = ''
      },
      onopentagend: endTag,
      onselfclosingtag: endTag,
      onclosetag(start, end) {
        if (html.slice(start, end).toLowerCase() === tagCollectingText?.name) tagCollectingText = null
      },
      ontext: (start, end) => addText(html.slice(start, end)),
      ontextentity: (codePoint) => addText(String.fromCodePoint(codePoint)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  )
  tokenizer.write(html)
  tokenizer.end()
  return tags
}
