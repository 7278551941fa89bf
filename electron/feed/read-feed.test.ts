import { describe, expect, it } from 'vitest'
import { atom, atomEntry, feedOf, read, rss, rssItem } from './samples.test-data'

describe('RSS', () => {
  it('reads every field of an item', () => {
    const item = rssItem(`<title>Low tide</title><link>/log/1</link><guid isPermaLink="false">a1</guid>
      <pubDate>Tue, 04 Jun 2024 12:00:00 GMT</pubDate><author>ann@quay.example (Ann Moor)</author>
      <category>Sea</category><category>Sea</category><description>Teaser</description>
      <content:encoded><![CDATA[<p>All of it</p>]]></content:encoded>`)
    expect(item).toMatchObject({
      title: 'Low tide',
      url: 'https://quay.example/log/1',
      baseUrl: 'https://quay.example/log/1',
      guid: 'a1',
      date: Date.UTC(2024, 5, 4, 12),
      author: 'Ann Moor',
      categories: ['Sea'],
      html: '<p>All of it</p>',
    })
  })

  it('matches extensions by namespace, whatever their prefix', () => {
    const item = rssItem(
      '<c:encoded>Real</c:encoded><content:encoded>Impostor</content:encoded><d:creator>Ann</d:creator>',
      'xmlns:c="http://purl.org/rss/1.0/modules/content/" xmlns:content="urn:other" xmlns:d="http://purl.org/dc/elements/1.1/"',
    )
    expect(item).toMatchObject({ html: 'Real', author: 'Ann' })
  })

  it.each(['urn:made-up', 'http://www.w3.org/2005/Atom'])('ignores a default namespace of %s', (uri) => {
    expect(rssItem('<title>One</title>', `xmlns="${uri}"`)?.title).toBe('One')
  })

  it('takes a guid for the link only if it is a permalink', () => {
    expect(rssItem('<guid>https://quay.example/1</guid>')?.url).toBe('https://quay.example/1')
    expect(rssItem('<guid isPermaLink="false">https://quay.example/1</guid>')?.url).toBeNull()
  })

  it('keeps only web links', () => {
    expect(rssItem('<title>One</title><link>javascript:void(0)</link>')?.url).toBeNull()
  })

  it('reads RSS 1.0, whose items are beside the channel', () => {
    const feed =
      feedOf(`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
      <channel><title>Quay</title><dc:language>nb</dc:language></channel>
      <item rdf:about="https://quay.example/1"><title>One</title><dc:date>2024-06-04</dc:date></item></rdf:RDF>`)
    expect(feed.items).toMatchObject([{ url: 'https://quay.example/1', date: Date.UTC(2024, 5, 4), language: 'nb' }])
  })

  it('reads a podcast, and counts a recording once', () => {
    const feed = feedOf(
      rss(`<itunes:new-feed-url> https://cast.example/q </itunes:new-feed-url><podcast:guid>p1</podcast:guid>
      <atom:link rel="self" href="/self"/><item><enclosure url="/1.mp3" type="audio/mpeg" length="99"/>
      <media:content url="/mirror/1.mp3" type="audio/mpeg"/><itunes:duration>1:02:03</itunes:duration><itunes:image href="/1.jpg"/></item>`),
    )
    expect(feed).toMatchObject({
      newUrl: 'https://cast.example/q',
      id: 'p1',
      selfUrl: 'https://quay.example/self',
      homepage: 'https://quay.example/',
    })
    expect(feed.items[0]).toMatchObject({
      title: '1.mp3',
      image: 'https://quay.example/1.jpg',
      enclosures: [{ url: 'https://quay.example/1.mp3', type: 'audio/mpeg', bytes: 99, seconds: 3723 }],
    })
  })

  it('takes one version, the text and the picture from a Media RSS group', () => {
    const item = rssItem(
      `<m:group><m:content url="/hd.mp4"><m:thumbnail url="/t.jpg"/></m:content><m:content url="/sd.mp4"/>
      <m:description>One\ntwo</m:description></m:group>`,
      'xmlns:m="http://search.yahoo.com/mrss/"',
    )
    expect(item).toMatchObject({
      html: '<p>One<br>two</p>',
      image: 'https://quay.example/t.jpg',
      enclosures: [{ url: 'https://quay.example/hd.mp4' }],
    })
  })

  it('leaves out an item that is wholly blank', () => {
    expect(feedOf(rss('<item><title/> <link></link></item>')).items).toEqual([])
  })

  it('reports an XML redirect', () => {
    expect(read('<redirect><newLocation>\n https://new.example/f\n</newLocation></redirect>')).toEqual({
      kind: 'moved',
      url: 'https://new.example/f',
    })
  })
})

describe('Atom', () => {
  it('applies xml:base at every level, and never takes rel=self for the homepage', () => {
    const feed = feedOf(
      atom(
        `<link rel="self" href="atom"/><link href="."/><entry xml:base="2024/"><link href="one"/>
      <content type="html" xml:base="pictures/">x</content></entry>`,
        'xml:base="https://blog.example/log/"',
      ),
    )
    expect(feed.homepage).toBe('https://blog.example/log/')
    expect(feed.items[0]).toMatchObject({
      url: 'https://blog.example/log/2024/one',
      baseUrl: 'https://blog.example/log/2024/pictures/',
    })
  })

  it.each([
    ['<content type="text">a &lt;b&gt; c</content>', '<p>a &lt;b&gt; c</p>'],
    ['<content type="html">&lt;p&gt;a &amp;amp; b&lt;/p&gt;</content>', '<p>a &amp; b</p>'],
    [
      '<content type="xhtml"><h:div><h:i/>a &lt; <![CDATA[<b>]]><h:br/></h:div></content>',
      '<div><i></i>a &lt; &lt;b&gt;<br/></div>',
    ],
    ['<content type="text/html" mode="base64">PGI+aGk8L2I+</content>', '<b>hi</b>'],
    [
      '<summary type="xhtml"><details><summary>a</summary>b</details></summary>',
      '<details><summary>a</summary>b</details>',
    ],
  ])('reads %s', (construct, html) => expect(atomEntry(construct)?.html).toBe(html))

  it("prefers the date of publication, and inherits the feed's author and language", () => {
    const feed = feedOf(
      atom(
        `<author><name>Ann</name></author>
      <entry><updated>2024-07-01T00:00:00Z</updated><published>2024-06-04T00:00:00Z</published></entry>`,
        'xml:lang="cy"',
      ),
    )
    expect(feed.items[0]).toMatchObject({ date: Date.UTC(2024, 5, 4), author: 'Ann', language: 'cy' })
  })

  it.each(['xmlns="http://purl.org/atom/ns#"', ''])('reads a feed declared as <feed %s>', (declaration) => {
    expect(
      feedOf(`<feed ${declaration}><entry><title>One</title><issued>2004-01-02</issued></entry></feed>`).items,
    ).toMatchObject([{ title: 'One', date: Date.UTC(2004, 0, 2) }])
  })
})

describe('titles', () => {
  it.each([
    ['007', '007'],
    ['It&#8217;s a f&ecirc;te', 'It’s a fête'],
    ['Salt & rope', 'Salt & rope'],
    ['a\u0018 b&#8;', 'a b'],
    ['Vec&lt;T&gt;', 'Vec<T>'],
    ['Vec<T> and 1 < 2', 'Vec<T> and 1 < 2'],
    ['The <title> tag', 'The <title> tag'],
    ['Tide <![CDATA[&]]> time', 'Tide & time'],
    ['It&amp;#8217;s', 'It’s'],
    ['&lt;em&gt;Now&lt;/em&gt; then', 'Now then'],
    ['One<!-- draft -->', 'One'],
  ])('shows RSS %j as %j', (written, shown) => expect(rssItem(`<title>${written}</title>`)?.title).toBe(shown))

  it.each([
    ['<title type="text">&lt;b&gt;a&lt;/b&gt; &amp;amp;</title>', '<b>a</b> &amp;'],
    ['<title type="html"><![CDATA[<b>Vec</b><T> &amp; co]]></title>', 'Vec<T> & co'],
  ])('shows Atom %s as %j', (written, shown) => expect(atomEntry(written)?.title).toBe(shown))

  it('uses the first words of a post that has none', () => {
    expect(rssItem(`<description><style>p{}</style><p>${'word '.repeat(40)}</p></description>`)?.title).toBe(
      `${'word '.repeat(15)}word…`,
    )
  })
})

it('gives an entry that only names its YouTube video a player', () => {
  const entry = atomEntry('<v:videoId xmlns:v="http://www.youtube.com/xml/schemas/2015">a-1_B</v:videoId>')
  expect(entry.html).toBe('<iframe src="https://www.youtube.com/embed/a-1_B"></iframe>')
})

it('gives a post and its episode their own addresses, in place of FeedBurner’s tracking addresses', () => {
  const item = rssItem(
    `<link>http://proxy.example/~3/a</link><enclosure url="http://proxy.example/~5/a.mp3" type="audio/mpeg"/>
     <fb:origLink>https://quay.example/a</fb:origLink><fb:origEnclosureLink>https://quay.example/a.mp3</fb:origEnclosureLink>`,
    'xmlns:fb="http://rssnamespace.org/feedburner/ext/1.0"',
  )
  expect([item?.url, item?.enclosures[0]?.url]).toEqual(['https://quay.example/a', 'https://quay.example/a.mp3'])
})

it('reads a date in the language that its feed declares', () => {
  const feed = feedOf(rss('<language>hr</language><item><title>A</title><pubDate>18. listopad 2023.</pubDate></item>'))
  expect(feed.items[0]?.date).toBe(Date.UTC(2023, 9, 18))
})
