import { spawnSync } from 'node:child_process'
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { assert, describe, expect, it } from 'vitest'
import { TEXT_STORE } from './migrations'
import { contentOf, HOME, scratchTextStore } from '../../testing/scratch-text-store'
import { isNewerThan } from '../sqlite/version'

it('writes nothing when opening an undamaged text store', () => {
  const { path, writer, reader } = scratchTextStore()
  expect(writer.prepare(false).kind).toBe('created')
  writer.close()
  const before = readFileSync(path)
  expect([writer.prepare(false).kind, writer.prepare(true).kind]).toEqual(['opened', 'opened'])
  reader.search('the')
  expect(statSync(`${path}-wal`).size).toBe(0)
  reader.close()
  writer.close()
  expect(readFileSync(path).equals(before)).toBe(true)
})

it('keeps its file lock, so that another program cannot take over the file and delete its log', () => {
  const { path, writer, reader } = scratchTextStore()
  writer.addArticles([contentOf('tide')], 0)
  reader.article(1)
  const takeOver = `new (require('node:sqlite').DatabaseSync)(process.argv[1])
    .exec('PRAGMA locking_mode = EXCLUSIVE; SELECT 1 FROM articles')`
  expect(spawnSync(process.execPath, ['-e', takeOver, path]).stderr.toString()).toContain('database is locked')
})

describe('a newer text store', () => {
  it('is left untouched', () => {
    const { folder, path, writer, reader } = scratchTextStore()
    expect(isNewerThan(TEXT_STORE, path)).toBe(false)
    using newer = new DatabaseSync(path)
    newer.exec('PRAGMA user_version = 999')
    const before = readFileSync(path)
    expect(() => writer.prepare(true)).toThrow('newer')
    expect(() => writer.addArticles([], 0)).toThrow('newer')
    expect(reader.article(1)).toBeNull()
    expect([readdirSync(folder), readFileSync(path)]).toEqual([['textStore.db'], before])
  })

  it('is detected even when its version is only in the write-ahead log', () => {
    const { path, writer } = scratchTextStore()
    writer.prepare(false)
    expect(isNewerThan(TEXT_STORE, path)).toBe(false)
    using newer = new DatabaseSync(path)
    newer.exec('PRAGMA user_version = 999')
    for (const suffix of ['', '-wal']) copyFileSync(path + suffix, `${path}.crashed${suffix}`)
    expect(isNewerThan(TEXT_STORE, `${path}.crashed`)).toBe(true)
  })
})

describe('a damaged text store', () => {
  const COUNT = 200
  const spoilPageWith = (marker: string) => (bytes: Buffer) => {
    const start = Math.floor(bytes.indexOf(marker) / TEXT_STORE.pageBytes) * TEXT_STORE.pageBytes
    return bytes.fill(0xa5, start, start + TEXT_STORE.pageBytes)
  }

  function damaged(spoil: (bytes: Buffer) => Buffer) {
    const scratch = scratchTextStore()
    const post = (n: number) =>
      contentOf(`<img src="a.png">${'tide '.repeat(600)}<b>No${n}</b>`, { title: `Title${n}.` })
    scratch.writer.putPicture(`${HOME}a.png`, { bytes: new Uint8Array(9), type: 'image/png' }, 'icon')
    scratch.writer.addArticles(
      Array.from({ length: COUNT + 1 }, (_, n) => post(n + 1)),
      0,
    )
    scratch.writer.removeArticles([COUNT + 1])
    scratch.writer.close()
    const bytes = spoil(readFileSync(scratch.path))
    writeFileSync(scratch.path, bytes)
    return { ...scratch, bytes }
  }

  it.each([
    ['a page of texts', spoilPageWith('<b>No100<'), COUNT - 6],
    ['a page of previews', spoilPageWith('Title100.'), COUNT],
    ['its first page', spoilPageWith('SQLite format'), COUNT],
    ['its second half', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2), 20],
  ])('is kept, and its readable rows are salvaged, after losing %s', (_, spoil, atLeast) => {
    const { writer, reader, bytes } = damaged(spoil)
    const opening = writer.prepare(true)
    assert(opening.kind === 'repaired')
    expect(readFileSync(opening.keptAs).equals(bytes)).toBe(true)
    expect(reader.articleIds().length).toBeGreaterThanOrEqual(atLeast)
    expect(reader.search('tide')).toEqual(reader.articleIds())
    expect(reader.picture(`${HOME}a.png`).kind).toBe('stored')
    expect(writer.addArticles([contentOf('new')], 0)).toEqual([COUNT + 2])
    expect(writer.prepare(true).kind).toBe('opened')
  })

  it('has its texts salvaged after losing its first page, when it came from a backup', () => {
    const { path, writer, reader } = damaged((bytes) => bytes)
    writer.copyTo(`${path}.backup`)
    writer.close()
    writeFileSync(path, spoilPageWith('SQLite format')(readFileSync(`${path}.backup`)))
    expect(writer.prepare(true).kind).toBe('repaired')
    expect([reader.search('tide').length, reader.picture(`${HOME}a.png`).kind]).toEqual([COUNT, 'stored'])
  })

  it('still records which full texts an edit has outdated', () => {
    const { path, writer } = damaged((bytes) => bytes)
    const edit = [{ id: 1, content: contentOf('Amended') }]
    writer.putFullText(1, contentOf('rope '.repeat(900)).text, HOME)
    expect(writer.putArticles(edit)).toEqual([1])
    writer.close()
    writeFileSync(path, spoilPageWith('<b>No100<')(readFileSync(path)))
    expect(writer.prepare(true).kind).toBe('repaired')
    expect(writer.putArticles(edit)).toEqual([1])
  })

  it('throws when a read finds damage, and reads the new file after the repair', () => {
    const { writer, reader } = damaged(spoilPageWith('<b>No100<'))
    expect(writer.prepare(false).kind).toBe('opened')
    expect(() => reader.article(100)).toThrow(expect.objectContaining({ errcode: 11 }))
    reader.close()
    writer.prepare(true)
    writer.putArticles([{ id: 100, content: contentOf('again') }])
    expect(reader.article(100)?.html).toBe('again')
    writer.close()
    expect(writer.article(100)?.html).toBe('again')
  })

  it('does not overwrite a damaged file that was set aside earlier', () => {
    const { path, writer } = scratchTextStore()
    const kept = ['first', 'second'].map((rubbish) => {
      writer.close()
      writeFileSync(path, rubbish.repeat(100))
      expect(() => writer.prepare(false)).toThrow('is damaged')
      const opening = writer.prepare(true)
      assert(opening.kind === 'repaired')
      return opening.keptAs
    })
    expect(kept.map((file) => readFileSync(file, 'utf8').slice(0, 5))).toEqual(['first', 'secon'])
  })
})
