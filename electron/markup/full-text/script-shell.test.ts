import { expect, test } from 'vitest'
import { readSaved } from '../../sources/page/read-saved'

const DATE = '<time datetime="2026-06-03">3 June</time>'
const NO_COMMENTS = '<noscript>Please enable JavaScript to view the comments.</noscript>'

function kindOf(body: string, head = '<title>Harbour Log</title>') {
  const bytes = Buffer.from(`<html><head>${head}</head><body>${body}</body></html>`)
  return readSaved({ url: 'https://harbour.example/log/1', contentType: 'text/html', bytes }).kind
}

test.for([
  'The tide tables now work without JavaScript.',
  'This site now works without JavaScript.',
  'Had to enable JavaScript to pay the harbour dues.',
  'My new chart plotter requires JavaScript',
  'Three hours on the quay at dawn. Loading.',
  'The whole day’s work in one word: Loading…',
  '码头的新网站不用启用 JavaScript 也能看。',
])('“%s” is a post, however the page marks it up', (words) => {
  for (const body of [`<article><p>${words}</p></article>`, `<main><div>${words}</div>${NO_COMMENTS}</main>`])
    expect(kindOf(body)).toBe('page')
})

test.for([
  ['is a dated entry', `<article>${DATE}<p>This site requires JavaScript, says the ferry.</p></article>`, undefined],
  [
    'is the page’s description',
    '<main><p>Loading the ferry…</p></main>',
    '<meta name="description" content="Loading the ferry…">',
  ],
  ['has a widget below it', '<main><p>A heron stood on the buoy.</p><p>Loading…</p></main>', undefined],
  ['has an empty mount point', '<h1>Heron</h1><div>One stood on the buoy today.</div><div id="app"></div>', undefined],
  ['has no title, and comments that need scripts', `<div><p>A heron.</p>${NO_COMMENTS}</div>`, ''],
  [
    'is dated and described, and sounds like an error',
    `<article><h1>Knots</h1>${DATE}<p>Something went wrong with my bowline.</p></article>`,
    '<title>Knots</title><meta name="description" content="Something went wrong with my bowline.">',
  ],
] as const)('a short post is kept if it %s', ([, body, head]) => expect(kindOf(body, head)).toBe('page'))

test.for([
  '<main><p>loading...</p></main>',
  '<main><p>Harbour Log</p><p>Loading the tide tables…</p></main>',
  '<main><p>This site does not work without JavaScript.</p></main>',
  '<main><p>You need to enable JavaScript to run this app.</p></main>',
  '<main><p>Bitte aktivieren Sie JavaScript.</p></main>',
  `<article><h1>Knots</h1>${DATE}<p>Loading…</p></article>`,
  '<div id="root"></div><div>Made by the harbour office. All rights reserved.</div>',
])('%s is not a post', (body) => expect(kindOf(body)).not.toBe('page'))

test('a bot check that explains itself at length is a wall', () => {
  const reasons = 'The owner of this site has set up Anubis to protect it. '.padEnd(600, 'Crawlers cost a lot. ')
  const title = 'Making sure you’re not a bot!'
  expect(kindOf(`<main><h1>${title}</h1><p>Loading...</p><p>${reasons}</p></main>`, `<title>${title}</title>`)).toBe(
    'wall',
  )
})

const dated = (title: string, words: string) =>
  [`<article><h1>${title}</h1>${DATE}<p>${words}</p></article>`, `<title>${title}</title>`] as const
const undated = (title: string, words: string) =>
  [`<main><h1>${title}</h1><p>${words}</p></main>`, `<title>${title}</title>`] as const

test.for([
  undated('Knots', 'Something went wrong with my bowline, and the dinghy drifted off.'),
  undated('Tickets', 'The ferry’s machine now says “Access denied” to every card.'),
  undated('Banners', 'I counted how often a site uses cookies for no reason.'),
  undated('Heron', 'One stood on the buoy. It left at noon. Oops! Something went wrong while submitting the form.'),
  dated('Launch day', 'Something went wrong with the winch. The boat stays on the slip until the new cable comes.'),
  dated('Fixing 502 Bad Gateway', 'The socket had the wrong owner. Changing it and restarting nginx was enough.'),
  dated('We use cookies', 'The lifeboat crew now gets two each, after every launch.'),
])('a short post that has a wall’s phrase is kept: %s', ([body, head]) => expect(kindOf(body, head)).toBe('page'))

test.for([
  undated('Harbour Log', 'Oops! Something went wrong on our end. Our engineers have been told, and are on their way.'),
  undated('Harbour Log', 'I couldn’t find that page. It may have been moved or renamed.'),
  undated('404', 'This page could not be found.'),
  undated('404: Not Found', 'There is nothing at this address but open water.'),
  dated('Knots', 'Something went wrong. Please try again later.'),
  dated('Knots', 'I tied a bowline today, and it held for the first time. Subscribe to my newsletter to continue.'),
])('an error or a barrier is still a wall: %s', ([body, head]) => expect(kindOf(body, head)).toBe('wall'))
