import { expect, test } from 'vitest'
import { Haystack, substringFinder, phrasesFinder } from './phrases'

test.each([
  ['AI', 'She said so', false],
  ['.NET', 'See example.net', false],
  ['AI', 'An AI-made (ai) post', true],
  ['machine learning', 'Machine\n  learning, again', true],
  ['machine learning', 'A learning machine', false],
  ['crypto, NFT', 'My nft', true],
  ['crypto, NFT,', 'Cryptography', false],
  ['crypto*', 'Cryptography', true],
  ['"well, well"', 'All is well', false],
  ['1,000', 'Part 1', false],
  ['cafe', 'Le CAFÉ', true],
  ['C++', 'Why C is small', false],
  ['C#, C++', 'Modern C++', true],
  ['東京、大阪', '今日は大阪へ', true],
  ['$', 'Only $5', true],
  ['.NET', 'Net profit is up. Net losses too', false],
  ['.NET', 'The .network of a net', false],
  ['.NET', 'What is new in .NET 9', true],
  ['.NET core', 'ASP.NET Core', true],
  ['.NET*', 'On .NETCore', true],
  ['Net', 'On .NET', true],
  ['#rust', 'Rust on the hull', false],
  ['#rust, @ada', 'Thanks, @Ada!', true],
  ['#東京', '#東京2020', true],
  ['$5', '5 boats for $50', false],
  ['Disney+', 'Disney buys a ship', false],
  ['Disney+', 'New on Disney+.', true],
  ['100%', '100 boats', false],
  ['100%', 'Sûr à 100\u00a0%', true],
  ['ميناء', 'وصلت السفينة إلى الميناء', true],
  ['ميناء', 'رست بالميناء', true],
  ['الميناء', 'خطة للميناء', true],
  ['ميناء كبير', 'والميناء الكبير', true],
  ['ألعاب', 'الألعاب الأولمبية', true],
  ['ألعاب', 'عاب عليه', false],
  ['علم', 'المعلم', false],
  ['\u06a9\u0634\u062a\u06cc', '\u0643\u0634\u062a\u064a', true],
  ['נמל', 'הספינה יצאה מהנמל', true],
  ['Straße', 'STRASSE', true],
  [',', 'No comma', false],
])('the phrases %j are found in %j: %s', (list, text, found) =>
  expect(phrasesFinder(list)(new Haystack(text))).toBe(found),
)

test('a substring is found inside a word, and its commas are not separators', () => {
  expect(substringFinder('AI')(new Haystack('She said so'))).toBe(true)
  expect(substringFinder('a, b')(new Haystack('a b'))).toBe(false)
})
