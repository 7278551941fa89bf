import { afterEach, expect, test } from 'vitest'
import { languageOf } from './languages'
import { ENGLISH, number, sentences, setLanguage, t } from './translate'

afterEach(() => setLanguage(ENGLISH))

const switchTo = (tag, catalogue = {}) => setLanguage(languageOf(tag, ''), catalogue)

test('a count chooses its plural form, and is written as the language writes numbers', () => {
  const inBoth = () => [1, 1200].map((count) => t('sidebar.selected', { count }))
  expect([...inBoth(), number(0.5)]).toEqual(['1 feed', '1,200 feeds', '0.5'])
  switchTo('de', { 'sidebar.selected': '{count, plural, one {Ein Feed} other {# Feeds}}' })
  expect([...inBoth(), number(0.5)]).toEqual(['Ein Feed', '1.200 Feeds', '0,5'])
})

test.each([undefined, '', '{name', '{Name} gelöscht'])('a translation of %j falls back to English', (message) => {
  switchTo('de', { 'organise.deleted': message })
  expect(t('organise.deleted', { name: 'Sea' })).toBe('Deleted Sea')
})

test('a value stays text', () => {
  expect(t('organise.deleted', { name: "<b>{name}</b> '#" })).toBe("Deleted <b>{name}</b> '#")
})

test('in right-to-left text a path is isolated left to right, and a title in its own direction', () => {
  switchTo('ar', { 'exporting.saved': 'حُفظ في {path}', 'organise.deleted': 'حُذف {name}' })
  expect(t('exporting.saved', { path: '/tmp/a.pdf' })).toBe('حُفظ في \u2066/tmp/a.pdf\u2069')
  expect(t('organise.deleted', { name: 'C++' })).toBe('حُذف \u2068C++\u2069')
})

test('sentences are joined as the language joins them', () => {
  expect(sentences('One.', 'Two.')).toBe('One. Two.')
  switchTo('ja')
  expect(sentences('一。', '二。')).toBe('一。二。')
})
