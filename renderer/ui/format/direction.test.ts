import { expect, it } from 'vitest'
import { directionOf } from './direction'

it.each([
  ['TideApp تطبيق جديد لمعرفة المد', 'rtl'],
  ['iPhone 15 Pro: סקירה מלאה', 'rtl'],
  ['שלום is the word that they greet you with here', 'ltr'],
  ['The word ميناء means harbour', 'ltr'],
  ['https://a.example/b/c/d/e انظر', 'rtl'],
  ['Microsoft Visual Studio Code: دليل شامل', 'rtl'],
  ['12:30', undefined],
])('gives “%s” the direction %s', (text, direction) => expect(directionOf(text)).toBe(direction))
