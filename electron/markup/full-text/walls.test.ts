import { expect, it } from 'vitest'
import { isWall } from './walls'

const POST = { title: 'Taking the pilot aboard', text: 'The harbour pilot boards two miles out.' }
const CONSENT = 'We use cookies on this site. Our partners need your consent to store them on your device. '
const STORY = 'A ladder hangs on the lee side, and the launch holds station, rising and falling. '

it.each([
  ['a long consent form', CONSENT.repeat(40)],
  ['an offer', 'Become a patron for unlimited access. Plans start at five pounds.'],
  ['a meter', 'You have reached your monthly limit.'],
  ['a request to pay', 'To continue reading, please subscribe.'],
  ['an error', 'Something went wrong on our end.'],
])('recognises %s after the opening as a wall', (_, wall) => expect(isWall(`${POST.text} ${wall}`, POST)).toBe(true))

it('does not mistake a long post with a notice, or a post about cookies, for a wall', () => {
  expect(isWall(STORY.repeat(30) + CONSENT, POST)).toBe(false)
  expect(isWall(CONSENT.repeat(40), { ...POST, title: 'On cookie banners' })).toBe(false)
})

it.each([
  'Sie sind bereits Abonnent? Hier anmelden.',
  'Il vous reste 80 % de cet article à lire. La suite est pour nos abonnés.',
  'Word abonnee en lees verder.',
  'Prenumerera för 99 kr i månaden.',
  'Оформите подписку, чтобы читать дальше.',
  'この記事は有料会員限定です。',
  '订阅后继续阅读。',
])('recognises %j as an offer to subscribe', (offer) => expect(isWall(`${POST.text} ${offer}`, POST)).toBe(true))

it('treats a price as an offer in any language, but only on a page with paywall markup', () => {
  const text = `${POST.text} Tanysgrifiwch heddiw am £2.`
  expect([isWall(text, POST, true), isWall(text, POST, false)]).toEqual([true, false])
})
