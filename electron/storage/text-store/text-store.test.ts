import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { openTextStore } from './text-store'
import type { Picture } from './model'
import { contentOf, HOME, scratchTextStore, SOURCE, textOf } from '../../testing/scratch-text-store'

const LONG = Array.from({ length: 40 }, (_, n) => `Berth ${n} is free.`).join(' ')

describe('articles', () => {
  it('reads nothing from a file that does not exist, and does not create it', () => {
    const { folder, reader, writer } = scratchTextStore()
    expect([reader.previews([1]), reader.article(1), reader.search('tide').length]).toEqual([[null], null, 0])
    expect(readdirSync(folder)).toEqual([])
    writer.addArticles([contentOf('tide')], 0)
    expect([...reader.articleIds()]).toEqual([1])
  })

  it('gives back what was stored, also after closing', () => {
    const { reader, writer } = scratchTextStore()
    const enclosures = [{ url: `${HOME}a.mp3`, type: 'audio/mpeg', bytes: 1, seconds: null }]
    const details = { author: 'Ann', categories: ['Sea'], language: 'en', enclosures }
    writer.addArticles([contentOf('<p>High water</p>', { ...details, image: `${HOME}a.png` })], 0)
    writer.close()
    expect(reader.article(1)).toMatchObject({ ...details, html: '<p>High water</p>', words: 2, hasFullText: false })
    expect(reader.previews([2, 1])).toEqual([
      null,
      { words: 0, excerpt: 'High water', thumbnail: `${HOME}a.png`, snippet: null, seconds: null },
    ])
  })

  it('never reuses an id, nor assigns one at or below the floor', () => {
    const { writer } = scratchTextStore()
    expect(writer.addArticles([contentOf('a'), contentOf('b')], 10)).toEqual([11, 12])
    writer.removeArticles([11, 12])
    writer.close()
    expect(writer.addArticles([contentOf('c')], 0)).toEqual([13])
  })

  it('stores nothing of a batch that fails', () => {
    const { writer } = scratchTextStore()
    const bad = contentOf('b', { title: null as unknown as string })
    expect(() => writer.addArticles([contentOf('a'), bad], 0)).toThrow(expect.objectContaining({ errcode: 1299 }))
    expect(writer.articleIds()).toHaveLength(0)
  })

  it('keeps the feed’s text and the full text, and an edit does not remove the full text', () => {
    const { reader, writer } = scratchTextStore()
    writer.addArticles([contentOf('Opening')], 0)
    writer.putFullText(1, textOf('Opening and bowline <img src="a.png">'), SOURCE)
    writer.putFullText(2, textOf('bowline'), SOURCE)
    writer.putArticles([{ id: 1, content: contentOf('Amended', { title: 'Knots' }) }])
    expect(reader.article(1)).toMatchObject({ version: 'full', thumbnail: `${HOME}a.png` })
    expect(reader.article(1, 'feed')).toMatchObject({ version: 'feed', html: 'Amended', hasFullText: true })
    expect([...reader.search('knots bowline')]).toEqual([1])
    expect([...reader.search('untitled')]).toEqual([])
  })

  it.each([
    ['nothing', '', false],
    ['its opening', `${LONG.slice(0, 400)} […]`, false],
    ['a summary', 'All about berths.', false],
    ['a correction', LONG.replace('Berth 3 is free.', ''), true],
    ['a shorter rewrite', 'The quay is <a href="/works">closed</a> for works.', true],
  ])('decides whether %s replaces the text', (_, html, replaces) => {
    const { writer } = scratchTextStore()
    writer.addArticles([contentOf(LONG)], 0)
    writer.putArticles([{ id: 1, content: contentOf(html) }])
    expect(writer.article(1)?.html).toBe(textOf(replaces ? html : LONG).html)
  })

  it('stores a lost article again under its id', () => {
    const { writer } = scratchTextStore()
    writer.putArticles([{ id: 7, content: contentOf('bowline') }])
    expect([...writer.search('bowline')]).toEqual([7])
    expect(writer.addArticles([contentOf('a')], 0)).toEqual([8])
  })

  it('finds articles by part of a field', () => {
    const { writer } = scratchTextStore()
    const first = contentOf('<p>Die Stra<b>ße</b></p>', { author: 'Zoë', categories: ['Sea', 'Café'] })
    const ids = writer.addArticles([first, contentOf('<b>other</b>')], 0)
    expect(writer.matching(ids, { field: 'text', contains: 'E STRASS' })).toEqual([1])
    expect(writer.matching(ids, { field: 'text', contains: '<b>' })).toEqual([])
    expect(writer.matching(ids, { field: 'author', contains: 'zoe' })).toEqual([1])
    expect(writer.matching(ids, { field: 'category', contains: 'cafe' })).toEqual([1])
  })

  it('frees the disk space of removed articles', () => {
    const { path, writer } = scratchTextStore()
    const ids = writer.addArticles(Array(500).fill(contentOf(LONG.repeat(5))), 0)
    const before = writer.spaceUsed().articles
    writer.removeArticles(ids)
    writer.close()
    expect(statSync(path).size).toBeLessThan(before / 2)
    expect(writer.search('berth')).toHaveLength(0)
  })

  it('copies itself over an older copy', () => {
    const { folder, writer } = scratchTextStore()
    writer.copyTo(join(folder, 'copy.db'))
    writer.addArticles([contentOf('bowline')], 0)
    writer.copyTo(join(folder, 'copy.db'))
    const copy = openTextStore(join(folder, 'copy.db'))
    expect([copy.prepare(true).kind, ...copy.search('bowline')]).toEqual(['opened', 1])
    copy.close()
  })
})

describe('pictures', () => {
  const picture = (fill: number): Picture => ({ bytes: new Uint8Array(1000).fill(fill), type: 'image/png' })
  const showing = (...names: string[]) => contentOf(names.map((name) => `<img src="${name}">`).join(''))

  it('distinguishes wanted, stored and unknown pictures', () => {
    const { reader, writer } = scratchTextStore()
    writer.addArticles([{ ...showing('b', 'a'), image: `${HOME}cover` }, showing('c')], 0)
    writer.putPicture(`${HOME}a`, picture(1), 'article')
    writer.putPicture(`${HOME}stray`, picture(2), 'article')
    expect(reader.picture(`${HOME}a`)).toEqual({ kind: 'stored', picture: picture(1) })
    expect(reader.picture(`${HOME}b`)).toEqual({ kind: 'wanted', source: SOURCE })
    expect(reader.picture(`${HOME}stray`)).toEqual({ kind: 'unknown' })
    expect(reader.missingPictures(1)).toEqual([`${HOME}cover`, `${HOME}b`])
    expect([...reader.illustratedArticles()]).toEqual([1])
  })

  it('stores the same content once, until the last article that shows it goes', () => {
    const { writer } = scratchTextStore()
    writer.addArticles([showing('a'), showing('b')], 0)
    for (const name of 'ab') writer.putPicture(HOME + name, picture(1), 'article')
    expect(writer.spaceUsed().pictures).toBe(1000)
    writer.removeArticles([1])
    expect(writer.picture(`${HOME}b`).kind).toBe('stored')
    writer.removeArticles([2])
    expect(writer.spaceUsed().pictures).toBe(0)
  })

  it('evicts in order down to the cap, sparing icons and what other articles show', () => {
    const { writer } = scratchTextStore()
    writer.addArticles([showing('a'), showing('b', 'c', 'd'), showing('c')], 0)
    for (const [fill, name] of ['a', 'b', 'c'].entries()) writer.putPicture(HOME + name, picture(fill), 'article')
    writer.putPicture(`${HOME}d`, picture(9), 'icon')
    const stored = () => ['a', 'b', 'c', 'd'].filter((name) => writer.picture(HOME + name).kind === 'stored')
    writer.evictPictures([2, 1], 3000)
    expect(stored()).toEqual(['a', 'c', 'd'])
    writer.evictPictures([2, 1], 0)
    expect(stored()).toEqual(['c', 'd'])
  })

  it("frees an icon's old content", () => {
    const { writer } = scratchTextStore()
    for (const fill of [1, 2]) writer.putPicture(`${HOME}icon`, picture(fill), 'icon')
    expect(writer.spaceUsed().pictures).toBe(1000)
  })
})
