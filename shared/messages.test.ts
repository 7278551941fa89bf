/* oxlint-disable no-restricted-imports -- this test reads the catalogues and the sources as files */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser'
import { parseAst } from 'vite'
import { describe, expect, test } from 'vitest'
import english from './messages/en.json' with { type: 'json' }

const ROOT = join(import.meta.dirname, '..')
const FOLDER = join(ROOT, 'shared/messages')

const elementsOf = (elements: MessageFormatElement[]): MessageFormatElement[] =>
  elements.flatMap((element) => [
    element,
    ...('options' in element ? Object.values(element.options).flatMap(({ value }) => elementsOf(value)) : []),
  ])

const read = (message: string) => elementsOf(parse(message, { ignoreTag: true }))

/** Such as `count:number` and `path:text`. */
function placeholdersOf(message: string): string[] {
  const kinds = { [TYPE.argument]: 'text', [TYPE.number]: 'number', [TYPE.plural]: 'number' }
  const named = read(message).filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound)
  return [...new Set(named.map(({ type, value }) => `${value}:${kinds[type] ?? TYPE[type]}`))].toSorted()
}

function faultsOfMessage(tag: string, message: string, source: string): string[] {
  if (typeof message !== 'string' || !message.trim()) return ['is empty']
  const faults: string[] = []
  try {
    const [has, needs] = [message, source].map((each) => placeholdersOf(each).join())
    if (has !== needs) faults.push(`has the placeholders (${has}), and needs (${needs})`)
  } catch (error) {
    return [`is not ICU syntax: ${error.message}`]
  }
  const categories: string[] = new Intl.PluralRules(tag).resolvedOptions().pluralCategories
  for (const plural of read(message).filter(({ type }) => type === TYPE.plural)) {
    const given = Object.keys(plural.options).filter((name) => !name.startsWith('='))
    for (const name of categories) if (!given.includes(name)) faults.push(`lacks the plural form “${name}”`)
    for (const name of given) if (!categories.includes(name)) faults.push(`has the unused plural form “${name}”`)
  }
  return faults
}

function faultsOf(tag: string, catalogue: Record<string, string>, source: Record<string, string> = english): string[] {
  return Object.keys({ ...source, ...catalogue }).flatMap((id) => {
    if (!(id in source)) return `${id} is not in English`
    if (!(id in catalogue)) return `${id} is missing`
    return faultsOfMessage(tag, catalogue[id], source[id]).map((fault) => `${id} ${fault}`)
  })
}

test.each(readdirSync(FOLDER))('%s has every message, with its placeholders and plural forms', (file) => {
  const tag = file.replace(/\.json$/, '')
  expect(Intl.getCanonicalLocales(tag)).toEqual([tag])
  expect(faultsOf(tag, JSON.parse(readFileSync(join(FOLDER, file), 'utf8')))).toEqual([])
})

test.each([
  ['de', {}, 'is missing'],
  ['de', { a: '{n, plural, one {#} other {#}} {path}', b: 'B' }, 'b is not in English'],
  ['de', { a: '{n, plural, one {#} other {#} {path}' }, 'is not ICU syntax'],
  ['de', { a: '{n, plural, one {#} other {#}} {Pfad}' }, 'has the placeholders'],
  ['de', { a: '{n} {path}' }, 'has the placeholders'],
  ['fr', { a: "{n, plural, one {#} many {#} other {#}} d'{path}" }, 'has the placeholders'],
  ['fr', { a: '{n, plural, one {#} other {#}} {path}' }, 'lacks the plural form “many”'],
])('a faulty catalogue is caught: %s %j', (tag, catalogue, fault) => {
  expect(faultsOf(tag, catalogue, { a: '{n, plural, one {#} other {#}} {path}' })).toEqual([
    expect.stringContaining(fault),
  ])
})

describe('the sources', () => {
  const ids = Object.keys(english)
  const files = ['electron', 'renderer', 'shared', 'scripts']
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, String(file))))
    .filter((file) => /\.(?:tsx?|mjs)$/.test(file) && !/\.test[.-]|testing/.test(file))

  function* nodesIn(node) {
    if (node?.type) yield node
    for (const child of Object.values(node ?? {})) if (typeof child === 'object') yield* nodesIn(child)
  }

  const sources = files.map((file) => {
    const tree = parseAst(readFileSync(join(ROOT, file), 'utf8'), { lang: file.endsWith('x') ? 'tsx' : 'ts' })
    return { file, nodes: [...nodesIn(tree)] }
  })
  const keysAndLiterals = new Set(sources.flatMap(({ nodes }) => nodes.map((node) => node.key?.name ?? node.value)))

  /** The messages that an expression may name: `menu.${name}` matches each id whose variable part is a key or literal in the sources. */
  function idsIn(node): string[] {
    if (node?.type === 'Literal') return Object.hasOwn(english, node.value) ? [node.value] : []
    if (node?.type === 'ConditionalExpression') return [...idsIn(node.consequent), ...idsIn(node.alternate)]
    if (node?.type !== 'TemplateLiteral' || !/^\w+\.[\w.]*$/.test(node.quasis[0].value.raw)) return []
    const pattern = new RegExp(
      `^${node.quasis.map(({ value }) => value.raw.replace(/\W/g, '\\$&')).join('([\\w-]+)')}$`,
    )
    return ids.filter((id) =>
      pattern
        .exec(id)
        ?.slice(1)
        .every((part) => keysAndLiterals.has(part) || id.startsWith('keyName.')),
    )
  }

  const field = (node, name) => node.properties.find(({ key }) => key?.name === name)?.value
  const used = new Set(sources.flatMap(({ nodes }) => nodes.flatMap(idsIn)))

  /** The messages that a call of `t`, or an `{ id, values }` object, names without giving all their placeholders. */
  function unfilledIn(node): string[] {
    const isCall = node.type === 'CallExpression' && node.callee.name === 't'
    if (!isCall && node.type !== 'ObjectExpression') return []
    const [named, values] = isCall ? node.arguments : [field(node, 'id'), field(node, 'values')]
    if (values && !values.properties) return []
    const isGiven = (placeholder) => values && field(values, placeholder.split(':')[0])
    const unfilled = idsIn(named).filter((id) => !placeholdersOf(english[id]).every(isGiven))
    // A template may also match messages that its type rules out.
    return named?.type === 'TemplateLiteral' && unfilled.length < idsIn(named).length ? [] : unfilled
  }
  const unfilled = sources.flatMap(({ file, nodes }) => nodes.flatMap(unfilledIn).map((id) => `${id} in ${file}`))

  // The menu entry's messages are for the packages.
  test('use every message', () => expect(ids.filter((id) => !used.has(id) && !id.startsWith('entry.'))).toEqual([]))
  test('give each message its values', () => expect(unfilled).toEqual([]))

  test.each(["t('organise.deleted')", "t('organise.deleted', { title })", "({ id: 'organise.deleted' })"])(
    'would be caught omitting a value in %s',
    (code) => expect([...nodesIn(parseAst(code))].flatMap(unfilledIn)).toEqual(['organise.deleted']),
  )
})
