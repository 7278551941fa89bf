import { pictureUrlOf } from '../../../shared/local-addresses'
import { t } from '../../../shared/translate'
import {
  type Attributes,
  element,
  type Element,
  forEachElement,
  isBlank,
  isNamed,
  isTag,
  type Node,
} from '../../markup/tree'
import { BLOCKS } from '../../markup/vocabulary'
import { validMath } from './math'
import { languageTag, strictAddress } from './xml'

const INLINE = new Set('em strong code span b i sup sub u s del ins mark small abbr cite kbd samp var q bdi'.split(' '))
/** Blocks that may contain only inline content. */
const TEXT_BLOCKS = new Set(['p', 'pre', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6'])
const UNWANTED = new Set(['col', 'colgroup', 'source', 'rp', 'wbr'])

/** What an element's ancestors allow inside them. */
interface Context {
  takesBlocks: boolean
  isInLink: boolean
}

const matching = (pattern: RegExp, value: string | undefined): string | undefined =>
  value !== undefined && pattern.test(value) ? value : undefined
const COUNT = /^[1-9]\d{0,2}$/
const INTEGER = /^-?\d{1,9}$/

const containsBlock = (parent: Element): boolean =>
  parent.children.some((child) => isTag(child) && (BLOCKS.has(child.name) || containsBlock(child)))

const partsOf = (parent: Element): Node[] =>
  parent.children.filter((child) => !isBlank(child) && !isNamed(child, ...UNWANTED))

const childrenMatch = (parent: Element, shape: RegExp): boolean =>
  shape.test(
    partsOf(parent)
      .map((part) => (isTag(part) ? `<${part.name}>` : '<text>'))
      .join(''),
  )

/**
 * Browsers accept markup that breaks HTML's nesting rules, but EPUB does not. An element that is not allowed where it
 * stands becomes a `div` or `span` with its old name as a class, so that no text is lost and the style sheet can keep
 * its look.
 */
class HtmlRepairer {
  constructor(private readonly pictures: ReadonlyMap<string, string>) {}

  repairAll(nodes: Node[], context: Context): Node[] {
    return nodes.flatMap((node) => (isTag(node) ? this.repair(node, context) : node))
  }

  private copyAs(name: string, original: Element, children: Node[], given: Attributes = {}): Element {
    const { id, dir, lang } = original.attribs
    const common = { id, dir: matching(/^(?:ltr|rtl|auto)$/, dir), lang: languageTag(lang) }
    return element(name, { ...common, ...given }, children)
  }

  private keep(original: Element, context: Context, given?: Attributes): Element {
    return this.copyAs(original.name, original, this.repairAll(original.children, context), given)
  }

  private substitute(original: Element, context: Context): Element {
    const isBlock = BLOCKS.has(original.name)
    const name = context.takesBlocks && (isBlock || containsBlock(original)) ? 'div' : 'span'
    const classes = [name === 'span' && isBlock && 'block', original.name !== name && original.name]
    const children = this.repairAll(original.children, { ...context, takesBlocks: name === 'div' })
    return this.copyAs(name, original, children, { class: classes.filter(Boolean).join(' ') || undefined })
  }

  private repair(node: Element, context: Context): Node | Node[] {
    const { name } = node
    const inline = { ...context, takesBlocks: false }
    if (UNWANTED.has(name)) return []
    if (name === 'br') return element(name)
    if (name === 'math') return validMath(node)
    if (name === 'img') return this.picture(node, context)
    if (name === 'audio' || name === 'video')
      return this.player(node, t(name === 'audio' ? 'export.audio' : 'export.video'), context)
    if (name === 'a') return this.link(node, context)
    if (name === 'ruby' && childrenMatch(node, /^(?!<rt>).+<rt>$/))
      return this.copyAs(name, node, this.repairParts(node, ['rt'], inline))
    if (INLINE.has(name)) return containsBlock(node) ? this.substitute(node, context) : this.keep(node, inline)
    if (!context.takesBlocks) return this.substitute(node, context)

    if (TEXT_BLOCKS.has(name))
      return name === 'p' && containsBlock(node) ? this.substitute(node, context) : this.keep(node, inline)
    if (name === 'hr') return this.copyAs(name, node, [])
    if (name === 'blockquote') return this.keep(node, context)
    if (name === 'ul' || name === 'ol') return this.list(node, context)
    if (name === 'table') return this.table(node, context)
    if (name === 'dl' && childrenMatch(node, /^(?:(?:<dt>)+(?:<dd>)+)+$/))
      return this.copyAs(name, node, this.repairParts(node, ['dt', 'dd'], context))
    if (name === 'figure' && childrenMatch(node, /^(?:<figcaption>(?!.*<figcaption>).*|(?!.*<figcaption>.).*)$/))
      return this.copyAs(name, node, this.repairParts(node, ['figcaption'], context))
    return this.substitute(node, context)
  }

  /** Repairs an element's children. `names` are those that are valid only inside this element, such as `dt` in `dl`. */
  private repairParts(parent: Element, names: string[], context: Context): Node[] {
    const children = parent.name === 'figure' ? parent.children : partsOf(parent)
    return children.flatMap((child) => {
      if (!isNamed(child, ...names)) return this.repairAll([child], context)
      return this.keep(child, child.name === 'dt' ? { ...context, takesBlocks: false } : context)
    })
  }

  private link(link: Element, context: Context): Element {
    const written = link.attribs.href
    const href = written?.startsWith('#') ? written : strictAddress(written)
    return href && !context.isInLink
      ? this.keep(link, { ...context, isInLink: true }, { href })
      : this.substitute(link, context)
  }

  private placeholderLink(
    original: Element,
    label: string,
    address: string | null | undefined,
    context: Context,
  ): Element {
    return this.link(element('a', { ...original.attribs, href: address ?? undefined }, [`[${label}]`]), context)
  }

  private picture(image: Element, context: Context): Element {
    const { src = '', alt = '', width } = image.attribs
    const file = this.pictures.get(src)
    if (!file) return this.placeholderLink(image, alt.trim() || t('export.picture'), pictureUrlOf(src), context)
    return this.copyAs('img', image, [], { src: file, alt, width: matching(/^[1-9]\d*$/, width) })
  }

  private player(player: Element, label: string, context: Context): Element {
    const source = player.children.find((child) => isNamed(child, 'source'))
    return this.placeholderLink(player, label, player.attribs.src ?? source?.attribs.src, context)
  }

  private list(list: Element, context: Context): Element {
    const isOrdered = list.name === 'ol'
    const items: Element[] = []
    for (const part of partsOf(list)) {
      if (isNamed(part, 'li')) {
        items.push(this.keep(part, context, isOrdered ? { value: matching(INTEGER, part.attribs.value) } : {}))
        continue
      }
      // HTML editors often put a nested list after the item that it belongs to, and not inside it.
      if (items.length === 0) items.push(element('li', { class: 'bare' }))
      items.at(-1)?.children.push(...this.repairAll([part], context))
    }
    const { start, type } = list.attribs
    const numbering = { start: matching(INTEGER, start), type: matching(/^[1aAiI]$/, type) }
    return this.copyAs(list.name, list, items, isOrdered ? numbering : {})
  }

  private table(table: Element, context: Context): Element {
    const cell = (part: Node): Element => {
      if (!isNamed(part, 'td', 'th')) return element('td', {}, this.repairAll([part], context))
      const { colspan, rowspan } = part.attribs
      const spans = { colspan: matching(COUNT, colspan), rowspan: matching(COUNT, rowspan) }
      return this.keep(part, { ...context, takesBlocks: part.name === 'td' }, spans)
    }
    const row = (part: Node): Element =>
      isNamed(part, 'tr') ? this.copyAs('tr', part, partsOf(part).map(cell)) : element('tr', {}, [cell(part)])
    const parts = partsOf(table)
    const caption = parts.find((part) => isNamed(part, 'caption'))
    const rows = parts
      .filter((part) => part !== caption)
      .flatMap((part) => (isNamed(part, 'thead', 'tbody', 'tfoot') ? partsOf(part) : [part]))
    const heading = caption ? [this.keep(caption, { ...context, takesBlocks: false })] : []
    return this.copyAs('table', table, [...heading, element('tbody', {}, rows.map(row))])
  }
}

/**
 * Keeps only the ids that are linked to, renamed so that they are unique and valid in XML. Links to missing ids lose
 * their `href`.
 */
function repairAnchors(root: Element): void {
  const links: Element[] = []
  const anchors = new Map<string, Element>()
  forEachElement(root, (each) => {
    const { id, href } = each.attribs
    if (id && !anchors.has(id)) anchors.set(id, each)
    if (href?.startsWith('#')) links.push(each)
    delete each.attribs.id
  })
  links.forEach(({ attribs }, index) => {
    const anchor = anchors.get(attribs.href?.slice(1) ?? '')
    if (anchor) attribs.href = `#${(anchor.attribs.id ??= `a${index}`)}`
    else delete attribs.href
  })
}

/** `pictures` maps each `src` to its file. A picture that is not in it becomes a link. */
export function validHtml(text: Element, pictures: ReadonlyMap<string, string>): Element {
  const body = element(
    'div',
    {},
    new HtmlRepairer(pictures).repairAll(text.children, { takesBlocks: true, isInLink: false }),
  )
  repairAnchors(body)
  return body
}
