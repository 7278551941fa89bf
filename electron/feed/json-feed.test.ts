import { describe, expect, it } from 'vitest'
import { feedOf } from './samples.test-data'

describe('JSON Feed', () => {
  const json = (items: string): string =>
    `{"version":"https://jsonfeed.org/version/1.1","title":"Quay","authors":[{"name":"Ann"}],"items":[${items}]}`

  it('reads an item', () => {
    const item = {
      id: 7,
      url: '/7',
      content_text: 'a < b',
      tags: ['Sea'],
      attachments: [{ url: '/7.mp3', duration_in_seconds: 9 }],
    }
    expect(feedOf(json(JSON.stringify(item))).items).toMatchObject([
      {
        guid: '7',
        url: 'https://quay.example/7',
        title: 'a < b',
        html: '<p>a &lt; b</p>',
        author: 'Ann',
        categories: ['Sea'],
        enclosures: [{ seconds: 9 }],
      },
    ])
  })

  it('tolerates a warning before it, raw line breaks and a trailing comma', () => {
    expect(feedOf(`<b>Notice</b>: oops\n${json('{"id":"1","content_html":"a\nb,]"},')}`).items[0]?.html).toBe('a\nb,]')
  })

  it('keeps the whole items of one that was cut short', () => {
    expect(feedOf(json('{"id":"1"},{"id":"2","title":"Tw"}').slice(0, -5))).toMatchObject({
      truncated: true,
      items: [{ guid: '1' }],
    })
  })
})
