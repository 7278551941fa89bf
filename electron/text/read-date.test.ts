import fc from 'fast-check'
import { expect, it } from 'vitest'
import { readDate } from './read-date'

it.each([
  'Tue, 04 Jun 2024 12:00:00 GMT',
  'Tue, 04 Jun 2024 14:00:00 MEST',
  'Tue, 4 Jun 24 08:00 EDT',
  'tuesday, 04 june 2024 12:00:00 ut',
  'Fri, 04 Jun 2024 17:30:00 +05:30',
  'Tue, 04 Jun 2024 14:00:00 GMT+2',
  'Tue, 04 Jun 2024 07:00:00 -0500 (CDT)',
  'Tuesday, 04-Jun-24 12:00:00 GMT',
  'Tue Jun  4 12:00:00 2024',
  'Tue Jun 04 05:00:00 PDT 2024',
  'Tue Jun 04 14:00:00 +0200 2024',
  'June 4th, 2024 at 8:00 a.m. EDT',
  'Jun 4, 2024 12pm',
  '2024-06-04 12:00:00',
  '2024-06-04T12:00:00',
  '2024-06-04T14:00+0200',
  '2024-06-04T09:00:00.000-03',
  '2024-06-04 12:00:00 +0000 UTC',
  '20240604T120000Z',
  '2024/6/4 12:00',
  '04.06.2024 12:00',
  'Tue, 06/04/2024 - 12:00',
  '2024-06-04 14:00:00 Europe/Berlin',
  'Tue, 04 Jun 2024 08:00:00 America/New_York',
  'Tue, 04 Jun 2024 12:00:00 Nowhere/Special',
  'Tue, 04 Jun 2024 05:00:00 Pacific Daylight Time',
  'Tue, 04 Jun 2024 08:00 E.D.T.',
  'Tue, 04 Jun 2024 08:00 ET',
  'Tue, 04 Jun 2024 14:00:00 0200',
  'Tue, 04 Jun 2024 12.00.00 GMT',
  '2024-06-04T12Z',
  '/Date(1717502400000)/',
  '1717502400',
  '1717502400000',
  'Di, 04 Jun 2024 14:00:00 +0200',
  'mar., 04 juin 2024 14:00:00 +0200',
  'martes, 4 de junio de 2024 12:00',
  'Вт, 04 июня 2024 15:00:00 MSK',
  'Ter, 04 Jun 2024 09:00:00 -0300',
  '2024年6月4日 21時00分 JST',
  '<time datetime="2024-06-04T12:00:00Z">yesterday</time>',
])('reads %s', (written) => expect(readDate(written)).toBe(Date.UTC(2024, 5, 4, 12)))

it.each([
  ['2024-06-04', '2024-06-04'],
  ['30/06/2024', '2024-06-30'],
  ['Mo, 04 Mär 2024', '2024-03-04'],
  ['4 Sept 99', '1999-09-04'],
  ['2024-06', '2024-06-01'],
  ['3 Jan 2024 19:00 ET', '2024-01-04'],
])('reads the day %s', (written, day) => expect(readDate(written)).toBe(Date.parse(day)))

it.each([
  '',
  'soon',
  '12',
  '12 comments in 2023',
  '5 min read, 2024',
  'Page 2 of 2019',
  '2024-02-30T00:00:00Z',
  'Fri, 31 Jun 2024 12:00:00 GMT',
  '2024-06-04 25:61',
  '0000-00-00 00:00:00',
  '0001-01-01T00:00:00Z',
  'Mon, 01 Jan 0001 00:00:00 +0000',
  'Thu, 01 Jan 1970 00:00:00 +0000',
])('finds no date in %j', (written) => expect(readDate(written)).toBeNull())

it('gives a time or null for any text', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.nat().map(String),
    fc.constantFrom('-', ':', ' ', 'Jun', 'T', '+', '2024'),
  )
  const property = fc.property(fc.array(piece), (pieces) => {
    const time = readDate(pieces.join(''))
    return time === null || !Number.isNaN(new Date(time).getTime())
  })
  fc.assert(property, { seed: 5, numRuns: 2000 })
})

it.each([
  ['fi', 'Ke, 18 Lok 2023', '2023-10-18'],
  [null, 'Ke, 18 Lok 2023', '2023-10-18'],
  ['fi-FI', 'Ke, 15 Mar 2023', '2023-11-15'],
  ['fi', 'Wed, 15 Mar 2023', '2023-03-15'],
  ['hr_HR', '18. listopad 2023.', '2023-10-18'],
  ['pl', '18 listopad 2023', '2023-11-18'],
  [null, 'Mar, 17 Ott 2023', '2023-10-17'],
  [null, '18 Oktoba 2023', '2023-10-18'],
  ['not a language', '18 அக்டோபர் 2023', '2023-10-18'],
  [null, 'الأربعاء، ١٨ تشرين الأول ٢٠٢٣', '2023-10-18'],
  [null, '১৮ অক্টোবর ২০২৩', '2023-10-18'],
  ['th', 'พ., 18 ต.ค. 2566', '2023-10-18'],
  ['vi', 'T4, 18 Th10 2023', '2023-10-18'],
  ['vi', 'Thứ Tư, 4 tháng 10, 2023', '2023-10-04'],
  ['zh-CN', '周三, 15 十一月 2023', '2023-11-15'],
])('in a feed whose language is %s, %s is %s', (language, written, day) => {
  expect(readDate(`${written} 11:00:00 +0300`, undefined, language)).toBe(Date.parse(`${day}T08:00Z`))
})

it.each('af am bn cs el fa fi fil gu he hi hr kn lt ml mr ms sr sw ta te th tr uk ur'.split(' '))(
  'reads every month as Intl writes it in %s',
  (language) => {
    for (const style of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, {
        month: style,
        day: 'numeric',
        calendar: 'gregory',
        timeZone: 'UTC',
      })
      for (let month = 0; month < 12; month++) {
        const time = Date.UTC(2023, month, 18)
        const written = `18 ${format.formatToParts(time).find(({ type }) => type === 'month')?.value} 2023`
        expect(readDate(written, undefined, language), written).toBe(time)
      }
    }
  },
)
