import { expect, it } from 'vitest'
import { foldCaseAndAccents, foldText } from './fold'

it.each([
  ['CAFÉ', 'cafe'],
  ['cafe\u0301', 'cafe'],
  ['STRAẞE Straße', 'strasse strasse'],
  ['Łódź Tromsø', 'lodz tromso'],
  ['ΟΔΌΣ οδός', 'οδοσ οδοσ'],
  ['ЁЛКА', 'елка'],
  ['İstanbul ırmak', 'istanbul irmak'],
  ['ﬁ Ａ har\u00adbour it’s', "fi a harbour it's"],
  ['がか 항구 हिंदी', 'がか 항구 हिंदी'],
])('folds %s to %s', (text, folded) => expect(foldText(text)).toBe(folded))

it.each([
  ['kaf and yeh', '\u06a9\u0634\u062a\u06cc', '\u0643\u0634\u062a\u064a'],
  ['presentation forms', '\ufb90\ufeb8\ufe98\ufbfd', '\u0643\u0634\u062a\u064a'],
  ['a final yeh with no dots', '\u0639\u0644\u0649', '\u0639\u0644\u064a'],
  ['heh with yeh above', '\u062e\u0627\u0646\u06c0', '\u062e\u0627\u0646\u0647\u0654'],
  ['teh marbuta', '\u0633\u0641\u064a\u0646\u0629', '\u0633\u0641\u06cc\u0646\u0647'],
  ['digits', '۱۴۰۳ ١٤٠٣', '1403 1403'],
])('folds the Arabic and Persian forms of %s alike', (_, one, other) => expect(foldText(one)).toBe(foldText(other)))

// Stored hashes are made with this function, so its output must not change.
it('keeps Persian letters and digits when folding only case and accents', () => {
  expect(foldCaseAndAccents('\u06a9\u0634\u062a\u06cc ۱')).toBe('\u06a9\u0634\u062a\u06cc ۱')
})
