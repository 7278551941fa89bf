import { element, type Element, findElement, isNamed, textOf } from './tree'

const classesOf = ({ attribs }: Element): string[] => attribs.class?.split(/\s+/) ?? []

const partOf = (box: Element, name: string): Element | undefined =>
  findElement(box, (part) => classesOf(part).includes(name))

/** Callouts' classes in Sphinx, MkDocs, Asciidoctor, Docusaurus, Starlight, VitePress, Quarto, GitHub, Bootstrap and Ghost. */
const CALLOUT =
  /^(?:admonition(?:block)?|theme-admonition|callout|(?:markdown-)?alert|starlight-aside|custom-block|notice(?:--\w+)?|notecard|kg-callout-card|note|tip|warning|caution|danger|important)$/
const WARNING_KINDS = /warn|caution|danger|error|important|attention/i

const KIND = '(?:note|tip|info|warn|warning|caution|danger|important|attention)'
const BOX = '(?:callout|admonition|alert|box|block|panel|prompt|notice|notification|hint|message|is)'
/** Other themes join a word for a box to its kind. CSS modules add a hash. */
const KIND_OF_BOX = new RegExp(`^(?:${BOX}[-_]{0,2}${KIND}|${KIND}[-_]?${BOX})(?:__\\w*\\d\\w*)?$`, 'i')

function callout(box: Element): Element | null {
  const isCallout = (name: string): boolean => CALLOUT.test(name) || KIND_OF_BOX.test(name)
  if (!isNamed(box, 'div', 'aside', 'section', 'blockquote', 'p', 'details') || !classesOf(box).some(isCallout))
    return null
  const kind = WARNING_KINDS.test(`${box.attribs.class} ${box.attribs['data-callout'] ?? ''}`)
    ? 'callout-warning'
    : 'callout'
  const content = box.name === 'details' ? [element('details', { open: box.attribs.open }, box.children)] : box.children
  return element('aside', { id: box.attribs.id, 'data-box': kind }, content)
}

/** Tufte CSS sets these in the margin, and on a narrow screen folds them away behind a label and a checkbox. */
function sidenote(note: Element): Element | null {
  const classes = classesOf(note)
  const isToggle = classes.includes('margin-toggle') || (note.name === 'input' && /side-?note/.test(classes.join()))
  if (isToggle && /^(?:label|input)$/.test(note.name)) return element('span')
  if (!/^(?:span|small)$/.test(note.name) || !classes.some((name) => /^(?:side|margin)-?note$/.test(name))) return null
  return element('span', {}, [
    ' ',
    element('small', { id: note.attribs.id, 'data-box': 'sidenote' }, note.children),
    ' ',
  ])
}

function bookmark(card: Element): Element {
  const href = findElement(card, ({ name }) => name === 'a')?.attribs.href
  const [title, description] = ['title', 'description'].map((part) =>
    textOf(partOf(card, `kg-bookmark-${part}`) ?? []).trim(),
  )
  const lines = [element('a', { href }, [title || (href ?? '')]), ...(description ? [element('br'), description] : [])]
  const caption = card.children.filter((child) => isNamed(child, 'figcaption'))
  return element('figure', {}, [element('aside', { 'data-box': 'callout' }, lines), ...caption])
}

function toggle(card: Element): Element {
  const summary = element('summary', {}, [textOf(partOf(card, 'kg-toggle-heading-text') ?? [])])
  return element('details', {}, [summary, ...(partOf(card, 'kg-toggle-content')?.children ?? [])])
}

/** Without its buttons, clocks and sliders, which need a script. */
function player(card: Element): Element {
  const recording = findElement(card, ({ name }) => name === 'audio' || name === 'video')
  const caption = findElement(card, ({ name }) => name === 'figcaption') ?? partOf(card, 'kg-audio-title')
  return element('figure', {}, [recording ?? '', element('figcaption', {}, caption?.children ?? [])])
}

function file(card: Element): Element {
  const href = findElement(card, ({ name }) => name === 'a')?.attribs.href
  const parts = ['title', 'caption', 'filename', 'filesize'].map((part) =>
    textOf(partOf(card, `kg-file-card-${part}`) ?? []).trim(),
  )
  return element('aside', { 'data-box': 'callout' }, [
    element('a', { href }, [parts.filter(Boolean).join(' · ') || textOf(card)]),
  ])
}

const GHOST_CARDS = new Map([
  ['kg-bookmark-card', bookmark],
  ['kg-toggle-card', toggle],
  ['kg-audio-card', player],
  ['kg-video-card', player],
  ['kg-file-card', file],
  ['kg-signup-card', () => element('div')],
])

/** Rewrites a callout, sidenote or card so that it needs none of its site's styles. Null for any other element. */
export function plainBox(box: Element): Element | null {
  if (!box.attribs.class) return null
  const card = classesOf(box)
    .map((name) => GHOST_CARDS.get(name))
    .find(Boolean)
  return card?.(box) ?? sidenote(box) ?? callout(box)
}

/** The classes that the window styles, which `plainBox` asks for by `data-box`. */
export const BOX_CLASSES = { aside: ['callout', 'callout-warning'], small: ['sidenote'] }
