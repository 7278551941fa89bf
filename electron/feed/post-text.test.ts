import { describe, expect, it } from 'vitest'
import { firstWords, lineFromHtml } from './plain-text'
import { feedOf, rss, rssItem } from './samples.test-data'
import { textHash } from './text-hash'

const described = (text: string) => rssItem(`<description><![CDATA[${text}]]></description>`)
const jsonItem = (item: object) =>
  feedOf(JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', items: [{ id: '1', ...item }] })).items[0]
const picture = (name: string, description = '', isCover = false) => ({
  url: `https://quay.example/${name.replace('&amp;', '&')}`,
  description,
  isCover,
})

describe('a description with no declared type', () => {
  it.each([
    'whenever $0<p<q$ holds',
    'an Option<T> or a Vec<U>',
    'if a<b and c>d',
    'if 0<a and x=1, so b>2',
    'the <video> element',
    'a List<P> of points',
    'call draw<P>(p) on a Box<P>',
  ])('is text in %s', (text) => expect(described(text)?.html).toBe(text.replaceAll('<', '&lt;')))

  it.each([
    'one<br>two',
    'one<P>two',
    'Tides<P> The sea rose',
    'see <img src=a.png>',
    '<b>cut short',
    'a <x-y id="1">',
    'a <i>b</i>',
  ])('is HTML in %s', (text) => expect(described(text)?.html).toBe(text))

  it('keeps the hash of the text as written, by which a stored post is known', () => {
    expect(described('an Option<T> here')?.textHash).toBe(textHash('an Option<T> here'))
  })
})

it.each([
  '<p></p>',
  '<p>&#8203;</p>',
  '<html><body><section></section></body></html>',
  '<p>&nbsp;</p>\n<p><br></p>',
  '<div><!-- none --></div>',
])('the blank content %s is replaced by the summary', (html) => {
  const item = `<description>Tugs</description><content:encoded><![CDATA[${html}]]></content:encoded>`
  expect(rssItem(item)?.html).toBe('Tugs')
  expect(jsonItem({ content_html: html, summary: 'Tugs' })?.html).toBe('<p>Tugs</p>')
})

it.each(['<p><img src="a.png"></p>', '<iframe src="a"></iframe>'])('the content %s is not blank', (html) => {
  expect(jsonItem({ content_html: html, summary: 'Tugs' })?.html).toBe(html)
})

describe('attached pictures', () => {
  it('follow a post that has no title, with their descriptions, and leave its title and hash alone', () => {
    const item = rssItem(`<description>Gulls</description>
      <media:content url="/1.png" medium="image"><media:description>One "gull"</media:description></media:content>
      <enclosure url="/2.png" type="image/png"/>`)
    expect(item).toMatchObject({
      html: 'Gulls',
      attached: [picture('1.png', 'One "gull"'), picture('2.png')],
      title: 'Gulls',
      textHash: textHash('Gulls'),
    })
  })

  it.each([
    '<media:content url="/a.jpg?w=1" width="140"/><media:content url="/a.jpg?w=2" width="460"/>',
    '<media:group><media:content url="/a.jpg?w=2" width="460"/><media:content url="/s.jpg" width="9"/></media:group>',
  ])('come first in a titled post, in the widest size of %s', (media) => {
    expect(rssItem(`<title>T</title><description>Text</description>${media}`)?.attached).toEqual([
      picture('a.jpg?w=2', '', true),
    ])
  })

  it.each([
    [
      ['c.png?id=1', 'c.png?id=2'],
      ['c.png?id=1', 'c.png?id=2'],
    ],
    [
      ['2023/a.jpg', '2024/a.jpg'],
      ['2023/a.jpg', '2024/a.jpg'],
    ],
    [['a-300x200.jpg', 'a.jpg', 'a-1024x768.jpg'], ['a.jpg']],
    [['s72-c/a.jpg', 's1600/a.jpg'], ['s1600/a.jpg']],
    [['small/a.png', 'original/a.png'], ['original/a.png']],
    [['a.jpg?width=140&amp;s=1f', 'a.jpg?width=460&amp;s=9c'], ['a.jpg?width=460&amp;s=9c']],
    [['photo-17?w=80', 'photo-17?w=900'], ['photo-17?w=900']],
    [['talk.pdf', 'talk.m3u8'], []],
  ])('at %j are shown as %j', (given, shown) => {
    const media = given.map((name) => `<media:content url="/${name}"/>`).join('')
    expect(rssItem(`<description>Text</description>${media}`)?.attached).toEqual(shown.map((name) => picture(name)))
  })

  it.each([
    '<media:content url="/play/7" duration="60"/>',
    '<media:content url="/play/7"><media:thumbnail url="/7.jpg"/></media:content>',
    '<media:content url="https://www.youtube.com/v/abc"/>',
  ])('do not include the recording %s', (media) => {
    expect(rssItem(`<description>Text</description>${media}`)).toMatchObject({ html: 'Text', attached: [] })
  })

  it('come from a JSON Feed’s image and attachments', () => {
    const attachments = [{ url: '/2.png', mime_type: 'image/png', title: 'Two' }]
    expect(jsonItem({ image: '/1.png', attachments })?.attached).toEqual([picture('1.png'), picture('2.png', 'Two')])
  })
})

it('shows a picture that is named by a bare resource attribute', () => {
  const item = rssItem('<description>Text</description><enclosure resource="/1.jpg" type="image/jpeg"/>')
  expect(item?.attached).toEqual([picture('1.jpg')])
})

it('shows the player of a video that has no file, and keeps the hash', () => {
  const media = '<media:content medium="video"><media:player url="/play/7"/></media:content>'
  expect(rssItem(`<description>Text</description>${media}`)).toMatchObject({
    html: '<iframe src="https://quay.example/play/7"></iframe>Text',
    textHash: textHash('Text'),
  })
})

it('links to a JSON Feed post’s external_url', () => {
  const post = { url: 'https://quay.example/1', external_url: 'https://far.example/a', content_text: 'Good.' }
  expect(jsonItem(post)?.html).toContain('<a href="https://far.example/a">')
})

it.each([
  [['21/05/2024', '07/05/2024'], '', '2024-05-07'],
  [['05-21-2024', '05-07-2024'], '', '2024-05-07'],
  [['07/05/2024'], 'fr-FR', '2024-05-07'],
  [['05/21/2024', '07/05/2024'], 'fr', '2024-07-05'],
  [['07/05/2024'], 'en', '2024-07-05'],
  [['09/05/2024', '08/05/2024', '07/05/2024'], 'en', '2024-05-07'],
  [['02/06/2024', '11/05/2024', '07/05/2024'], '', '2024-05-07'],
  [['07/11/2024', '07/09/2024', '07/05/2024'], '', '2024-07-05'],
  [['09/01/2024', '08/01/2024', '07/01/2024'], '', '2024-07-01'],
])('reads the last of %j in language "%s" as %s', (dates, language, expected) => {
  const items = dates.map((date) => `<item><title>${date}</title><pubDate>${date} 10:00</pubDate></item>`).join('')
  expect(feedOf(rss(`<language>${language}</language>${items}`)).items.at(-1)?.date).toBe(
    Date.parse(`${expected}T10:00Z`),
  )
})

it.each([
  ['<a title="a > b">Link</a> text', 'Link text'],
  ['<b>If</b> a<b', 'If a<b'],
  ['$p<q$ is <i>sharp</i>', '$p<q$ is sharp'],
  ['<ruby>漁<rp>(</rp><rt>ぎょ</rt><rp>)</rp></ruby>船', '漁船'],
  ['a<script>b("<p>")</script><!-- c -->d', 'ad'],
])('reads the line %s as %s', (html, line) => expect(lineFromHtml(html)).toBe(line))

it('finds the first words after any amount of markup', () => {
  expect(firstWords(`${'<div>'.repeat(5000)}<video></video>Slack <b>wa</b>ter`)).toBe('Slack water')
})

describe('a post of Substack', () => {
  const htmlWith = (description: string, generator = 'Substack') =>
    feedOf(
      rss(`<generator>${generator}</generator><item><title>Moorings</title><description><![CDATA[${description}]]></description>
        <content:encoded><![CDATA[<p>The <b>tide</b> turned at six.</p>]]></content:encoded></item>`),
    ).items[0]?.html

  it('begins with its subtitle, as text', () => {
    expect(htmlWith('It&#8217;s &lt;two&gt; anchors')).toMatch(/^<p><em>It’s &lt;two&gt; anchors<\/em><\/p><p>The /)
  })

  it.each([['The tide turned…'], ['Moorings'], ['...'], ['A summary', 'WordPress']])(
    'has no subtitle in %s',
    (...given) => {
      expect(htmlWith(...given)).toMatch(/^<p>The /)
    },
  )
})
