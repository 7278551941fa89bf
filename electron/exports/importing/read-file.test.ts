import { zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { readImportFile } from './read-file'

const read = (content: unknown) =>
  readImportFile(
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
  )
const zip = (files: Record<string, unknown>) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, each]) => [
        name,
        Buffer.from(typeof each === 'string' ? each : JSON.stringify(each)),
      ]),
    ),
  )

const [A, B, C] = ['a', 'b', 'c'].map((name) => `https://quay.example/${name}`)
const JUNE_4 = Date.UTC(2024, 5, 4, 10)
const SECONDS = JUNE_4 / 1000
const ISO = '2024-06-04T10:00:00.000Z'

describe('tables', () => {
  const pocket = [
    'title,url,time_added,cursor,tags,status',
    `"Fog, ""again""",${A},${SECONDS},7,"sea|salt, coarse",unread`,
    `${B},${B},${SECONDS},8,,archive`,
  ].join('\n')

  test('Pocket’s ZIP gives its tables, and the highlights beside them', () => {
    const { links, remarks } = read(
      zip({
        'annotations/part_000000.json': [{ url: A, highlights: [{ quote: 'All day.', created_at: SECONDS }] }],
        'part_000000.csv': pocket,
        '__MACOSX/._part_000000.csv': '\0',
        'README.txt': C,
      }),
    )
    expect(links).toMatchObject([
      { url: A, title: 'Fog, "again"', savedAt: JUNE_4, tags: ['sea', 'salt, coarse'], read: false, later: true },
      { url: B, title: '', tags: [], read: true, later: false },
    ])
    expect(links[0]!.highlights).toEqual([{ exact: 'All day.', createdAt: JUNE_4 }])
    expect(remarks).toMatchObject([{ entries: ['README.txt'], isSkipped: false }])
  })

  test.each([
    ['semicolons', pocket.replace(/,(?! )/g, ';')],
    ['tabs, in UTF-16', Buffer.from(`\ufeff${pocket.replace(/,(?! )/g, '\t')}`, 'utf16le')],
    ['a byte order mark and CRLF', `\ufeff${pocket.replaceAll('\n', '\r\n')}`],
    ['a title that is a column’s name', `Link\n\n${pocket}`],
    ['a title and empty rows', `sep=,\n"My links,,,\n,,,,\n${pocket.replaceAll('\n', '\n,,,,,\n\n')}`],
    ...[
      '2024-06-04 10:00',
      '04.06.2024 10:00',
      '4 June 2024 10:00',
      '"1,717,495,200"',
      '1.7174952E+09',
      '45447.41666667',
    ].map((date) => [date, pocket.replaceAll(String(SECONDS), date)]),
  ])('one saved with %s reads the same', (_, file) => expect(read(file)).toEqual(read(pocket)))

  const dated = (...dates: string[]) => read(`url,date\n${dates.map((date) => `${A},${date}`).join('\n')}`)

  test('the order of day and month comes from the whole column, and is never guessed', () => {
    expect(dated('01/02/2024', '13/02/2024').links[0]!.savedAt).toBe(Date.UTC(2024, 1, 1))
    expect(dated('01/02/2024', '02/13/2024').links[0]!.savedAt).toBe(Date.UTC(2024, 0, 2))
    expect(() => dated('02/02/2024', '01/02/2024')).toThrow(/line 3.*01\/02\/2024/)
    expect(() => dated('13/02/2024', '02/13/2024', '1/2/24')).toThrow(/line 4/)
  })

  test('a date that cannot be read, or that was rounded away, is reported', () => {
    expect(dated('soon', '1.7E+09', '').remarks).toMatchObject([{ id: 'importing.badDate', count: 2 }])
  })

  test.each([4, 5, 6])('Instapaper’s CSV is read with %i columns', (width) => {
    const rows = [
      ['URL', 'Title', 'Selection', 'Folder', 'Timestamp', 'Tags'],
      [A, 'Fog', 'All <day>', 'Unread', SECONDS, '"[""caf\\u00e9"", ""a, b""]"'],
      [B, 'Tide', '', 'Starred', SECONDS, '[]'],
      [C, 'Rope', '', 'Knots/Bends', SECONDS, ''],
    ]
    expect(read(rows.map((row) => row.slice(0, width).join()).join('\n')).links).toMatchObject([
      {
        later: true,
        html: '<p>All &lt;day&gt;</p>',
        isSummary: true,
        savedAt: width > 4 ? JUNE_4 : null,
        tags: width > 5 ? ['café', 'a, b'] : [],
      },
      { starred: true, later: false, tags: [] },
      { tags: ['Knots/Bends'] },
    ])
  })

  test('Readwise Reader’s CSV skips posts that were only in its feeds', () => {
    const { links, remarks } = read(`Title,URL,ID,Document tags,Saved date,Reading progress,Location,Seen
Fog,${A},01,"['sea', ""ship's""]",2024-06-04 10:00:00.000000+00:00,0.5,shortlist,True
Tide,${B},02,,2024-06-04 10:00:00+00:00,1,archive,True
Rope,${C},03,[],2024-06-04 10:00:00+00:00,0,feed,False
Letter,mailto:reader-forwarded-email/1,04,,2024-06-04 10:00:00+00:00,0,new,False`)
    expect(links).toMatchObject([{ tags: ['sea', "ship's"], savedAt: JUNE_4, later: true }, { read: true }])
    expect(remarks.map(({ id }) => id)).toEqual(['importing.notKept', 'library.notAWebAddress'])
  })

  test('Raindrop’s CSV has folders, notes and highlights', () => {
    const { links } = read(`id,title,note,excerpt,url,folder,tags,created,cover,highlights,favorite
1,Fog,Show Bo,A grey day,${A},Sea / Weather,"a, b",${ISO},,"Highlight:All day.\nNote:Really\n\nHighlight:And night.",true
2,Tide,,,${B},Unsorted,,${ISO},,,false`)
    expect(links).toMatchObject([
      {
        tags: ['a', 'b', 'Sea', 'Weather'],
        starred: true,
        highlights: [{ exact: 'All day.', note: 'Really' }, { exact: 'And night.' }, { exact: 'Fog', note: 'Show Bo' }],
      },
      { tags: [], starred: false, later: false },
    ])
  })
})

describe('JSON', () => {
  test('wallabag gives texts and annotations, but its own error message is not taken for a text', () => {
    const entry = { url: A, title: 'Fog', is_archived: 1, is_starred: true, tags: ['sea'], created_at: ISO }
    const annotations = [{ quote: 'All day.', text: 'Really' }]
    const failed = { url: B, title: 'No title found', is_archived: 0, content: "wallabag can't retrieve contents" }
    expect(
      read([{ ...entry, content: '<p>All day.</p>', published_by: ['Ada', 'Bo'], annotations }, failed]).links,
    ).toMatchObject([
      {
        read: true,
        starred: true,
        tags: ['sea'],
        savedAt: JUNE_4,
        author: 'Ada, Bo',
        highlights: [{ note: 'Really' }],
      },
      { title: '', html: '', later: true },
    ])
  })

  test('Omnivore’s ZIP gives each entry its text and highlights', () => {
    const { links, remarks } = read(
      zip({
        'out/metadata_0_to_20.json': [
          { slug: 'fog', url: A, title: 'Fog', state: 'Archived', labels: ['sea'], savedAt: ISO },
        ],
        'out/content/fog.html': '<p>All day.</p>',
        'out/highlights/fog.md':
          'On the page\n\n\n\n> All **day**, [at sea](https://b.example). \n\nReally\n\n> And night. ',
      }),
    )
    expect([links[0], remarks]).toMatchObject([{ html: '<p>All day.</p>', read: true, tags: ['sea'] }, []])
    expect(links[0]!.highlights).toMatchObject([
      { exact: 'All day, at sea.', note: 'Really' },
      { exact: 'And night.' },
      { exact: 'Fog', note: 'On the page' },
    ])
  })

  test('Omnivore’s files are found after repacking has respelt their names, and a stray one is reported', () => {
    const { links, remarks } = read(
      zip({
        'metadata_0_to_20.json': [{ slug: 'été', url: A, title: 'Summer', savedAt: ISO }],
        [`content/${'été'.normalize('NFD')}.html`]: '<p>All day.</p>',
        [`highlights/${Buffer.from('été').toString('latin1')}.md`]: '> All day.',
        'highlights/winter.md': '> All night.',
      }),
    )
    expect(links).toMatchObject([{ html: '<p>All day.</p>', highlights: [{ exact: 'All day.' }] }])
    expect(remarks).toMatchObject([{ entries: ['highlights/winter.md'] }])
  })

  test('Pinboard’s JSON and XML read alike', () => {
    const json = read([{ href: A, description: 'Fog', extended: 'Grey', time: ISO, toread: 'yes', tags: 'a b' }])
    expect(json.links).toMatchObject([{ title: 'Fog', later: true, tags: ['a', 'b'], highlights: [{ note: 'Grey' }] }])
    const post = `<post href="${A}" description="Fog" extended="Grey" time="${ISO}" toread="yes" tag="a b"/>`
    expect(read(`<?xml version="1.0"?><posts user="ada">${post}</posts>`)).toEqual(json)
  })

  test('Firefox’s backup and Chromium’s file give their folders as tags', () => {
    const mark = { title: 'Fog', uri: A, dateAdded: JUNE_4 * 1000 }
    const menu = { title: 'menu', root: 'bookmarksMenuFolder', children: [{ title: 'Sea', children: [mark] }] }
    const firefox = read({ type: 'text/x-moz-place-container', children: [menu] })
    expect(firefox.links).toMatchObject([{ title: 'Fog', savedAt: JUNE_4, tags: ['Sea'] }])
    const children = [{ name: 'Sea', children: [{ name: 'Fog', url: A, date_added: '13361968800000000' }] }]
    expect(read({ roots: { bookmark_bar: { name: 'Leiste', children } } })).toEqual(firefox)
  })
})

describe('stars', () => {
  const star = { starred: true, post: { url: A, title: 'Fog', html: '<p>Grey.</p>', date: JUNE_4 } }

  test('Feedly’s Read Later is starred, and its boards are tags', () => {
    const item = {
      originId: 'p1',
      title: 'Fog',
      published: JUNE_4,
      canonicalUrl: A,
      summary: { content: '<p>Grey.</p>' },
    }
    const tagged = (id: string) => ({ ...item, tags: [{ id: `user/7/tag/${id}`, label: 'Sea' }] })
    expect(read(['global.saved', '4f2', 'global.read'].map(tagged)).posts).toMatchObject([
      { ...star, tags: [] },
      { starred: false, tags: ['Sea'] },
    ])
  })

  test.each([
    [
      'Feedly',
      { originId: A, crawled: JUNE_4, tags: [{ id: 'user/1/tag/global.annotated' }] },
      [{ highlight: { text: 'on the water' }, comment: 'So it was.', created: JUNE_4 }, { comment: 'Read again.' }],
    ],
    [
      'Inoreader',
      { categories: ['user/1/state/com.google/read'] },
      [
        { text: 'on the water', note: 'So it was.', added_on: SECONDS },
        { text: '', note: 'Read again.' },
      ],
    ],
  ])('%s’s highlights and notes come too, even on a post with no star', (_, fields, annotations) => {
    const { posts } = read({ items: [{ ...fields, title: 'Fog', alternate: [{ href: A }], annotations }] })
    const highlights = [
      { exact: 'on the water', note: 'So it was.', createdAt: JUNE_4 },
      { exact: 'Fog', note: 'Read again.' },
    ]
    expect(posts).toMatchObject([{ starred: false, highlights }])
  })

  test('Nextcloud News’s entries that are only unread are skipped', () => {
    const item = {
      guid: '1',
      url: A,
      title: 'Fog',
      pubDate: SECONDS,
      body: '<p>Grey.</p>',
      unread: true,
      starred: true,
    }
    expect(read([item, { ...item, starred: false }])).toMatchObject({ posts: [star], remarks: [{ count: 1 }] })
  })

  test('Tiny Tiny RSS has a ZIP of JSON, and XML whose root may be left open', () => {
    const fields = { title: 'Fog', link: A, content: '<p>Grey.</p>', marked: 't', updated: '2024-06-04 10:00:00' }
    const article = { ...fields, note: 'Show Bo', label_cache: '[[-1026,"Sea","",""]]', feed_url: B }
    const found = read(
      zip({
        '0.json': { 'schema-version': 140, articles: [article] },
        '1.json': { 'schema-version': 140, articles: [] },
      }),
    )
    expect(found.posts).toMatchObject([
      { ...star, tags: ['Sea'], origin: { feedUrl: B }, highlights: [{ note: 'Show Bo' }] },
    ])
    const inner = Object.entries(article).map(([name, value]) => `<${name}><![CDATA[${value}]]></${name}>`)
    const xml = `<articles schema-version="140"><article>${inner.join('\n')}</article>`
    expect(read(xml)).toEqual(found)
    expect(() => read(xml.slice(0, -40))).toThrow(/incomplete/)
  })
})

test('bookmarks give folders, tags and descriptions, but not the browser’s own folders', () => {
  const { links, remarks } = read(`<!DOCTYPE NETSCAPE-Bookmark-file-1><TITLE>Bookmarks</TITLE><H1>Menü</H1>
<DL><p><DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Leiste</H3>
<DL><p><DT><H3>Sea</H3><DD>About the folder
<DL><p><DT><A HREF="${A}?x=1&copy=2" ADD_DATE="${SECONDS}" TAGS="a,b c">Fog &amp; mist</A>
<DD>Show Bo
</DL><p><DT><A HREF="javascript:go()">Go</A><DT><A HREF="${B}">Tide</A></DL><p>
<DT><H3 id="com.apple.ReadingList">Leseliste</H3><DL><p><DT><A HREF="${C}">Rope</A></DL><p></DL><script>x()</script>`)
  expect(links).toMatchObject([
    {
      url: `${A}?x=1&copy=2`,
      title: 'Fog & mist',
      savedAt: JUNE_4,
      tags: ['a', 'b c', 'Sea'],
      highlights: [{ note: 'Show Bo' }],
    },
    { tags: [], later: false, highlights: [] },
    { tags: [], later: true },
  ])
  expect(remarks).toMatchObject([{ entries: ['Go · javascript:go()'] }])
})

test('Pocket’s older HTML has a list for each state', () => {
  const list = (heading: string, url: string) =>
    `<h1>${heading}</h1><ul><li><a href="${url}" time_added="${SECONDS}" tags="">x</a></li></ul>`
  expect(read(`<html>${list('Unread', A!)}${list('Read Archive', B!)}</html>`).links).toMatchObject([
    { later: true, savedAt: JUNE_4, tags: [] },
    { later: false, tags: [] },
  ])
})

test('a list of addresses may have titles, Markdown and commas in an address', () => {
  const { links } = read(`[Fog](${A}_(sea))\n# Mine\n\n- Tide: ${B}\n${C}/@1,2,3\nquay.example/d\nlink`)
  expect(links.map(({ url, title }) => [url, title])).toEqual([
    [`${A}_(sea)`, 'Fog'],
    [B, 'Tide'],
    [`${C}/@1,2,3`, ''],
    ['http://quay.example/d', ''],
  ])
})

/** A ZIP whose one file claims another size. */
function zipClaimingSize(size: number) {
  const bytes = Buffer.from(zip({ 'a.csv': Array.from({ length: 200_000 }, (_, n) => n).join() }))
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24)
  return bytes
}

test.each([
  ['an empty file', '', /is empty/],
  ['a web page', `<html><a href="${A}">A</a></html>`, /nothing to import/],
  ['prose', `One.\nTwo, at ${A}.\nThree.\nFour.`, /nothing to import/],
  ['a table with no header', `${A},Grey fog,sea\n${B},Tide,sea`, /no header/],
  ['a table with an unclosed quote', `url,title\n${A},Fog\n${B},"Tide\n${C},Rope`, /line 3/],
  ['a workbook', zip({ 'xl/workbook.xml': '' }), /as CSV/],
  ['a ZIP that unpacks past the limit', zipClaimingSize(3e8), /200 MB/],
  ['a ZIP that understates its size', zipClaimingSize(100), /damaged/],
  ['a list past the limit', `url\n${`${A}\n`.repeat(100_001)}`, /100,000/],
  ['a later Homing’s JSON', { format: 'homing-articles', version: 2 }, /newer/],
])('%s is refused with the reason', (_, file, reason) => expect(() => read(file)).toThrow(reason))

test('a table that Excel took for one column reads the same, with some of its lines quoted or all', () => {
  const lines = [
    'title,url,time_added,tags,status',
    '"Fog, at last",https://quay.example/fog,1700000000,sea,archive',
    'Tide,https://quay.example/tide,1700000001,,unread',
  ]
  const quoted = (line: string) => `"${line.replaceAll('"', '""')}"`
  const [clean, ...saved] = [lines, lines.with(1, quoted(lines[1]!)), lines.map(quoted)].map((form) =>
    readImportFile(Buffer.from(form.join('\r\n'))),
  )
  expect(clean!.links).toMatchObject([{ title: 'Fog, at last', read: true }, { title: 'Tide' }])
  expect(saved).toEqual([clean, clean])
})

test('a list saved as rich text is refused, and not read with its markup', () => {
  const list = String.raw`{\rtf1\ansi https://quay.example/fog}`
  expect(() => readImportFile(Buffer.from(list))).toThrow('finds nothing to import')
})

test('a file that breaks off is refused, or named in the report if its format needs no closing tag', () => {
  expect(() => read(`<posts user="ada"><post href="${A}" description="Fog" />`)).toThrow('damaged')
  const bookmarks = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="${A}">Fog</A>`
  expect(read(bookmarks).remarks).toMatchObject([{ id: 'importing.cutShort', entries: [`Fog · ${A}`] }])
  expect(read(`${bookmarks}</DL>`).remarks).toEqual([])
})
