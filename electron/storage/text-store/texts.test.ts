import { DatabaseSync } from 'node:sqlite'
import { expect, it } from 'vitest'
import { contentOf, HOME, scratchTextStore, SOURCE, textOf } from '../../testing/scratch-text-store'

const PICTURE = { bytes: new Uint8Array(9), type: 'image/png' }

function storeWith(html: string) {
  const scratch = scratchTextStore()
  scratch.writer.addArticles([contentOf(html)], 0)
  const edit = (edited: string) => scratch.writer.putArticles([{ id: 1, content: contentOf(edited) }])
  const run = (sql: string) => {
    using db = new DatabaseSync(scratch.path)
    db.exec(sql)
  }
  return { ...scratch, edit, run, textId: scratch.writer.article(1)!.textId }
}

it('gives each text an id that still finds it after an edit', () => {
  const { reader, edit, textId } = storeWith('<p>High water at six</p>')
  edit('<p>High water at seven</p>')
  expect(reader.article(1)!.textId).not.toBe(textId)
  expect(reader.text(1, textId)).toMatchObject({ textId, html: '<p>High water at six</p>' })
  expect(reader.text(2, textId)).toBeNull()
})

it('keeps a pinned text and its picture through any number of edits and a merge', () => {
  const { reader, writer, edit } = storeWith('<p>Tide 0</p>')
  edit('<p>Tide 1</p><img src="one.png">')
  const pinned = reader.article(1)!
  writer.putPicture(`${HOME}one.png`, PICTURE, 'article')
  expect(writer.pinText(1, pinned.textId)).toBe(true)
  edit('<p>Tide 2</p>')
  const { textId: unpinned } = reader.article(1)!
  for (let tide = 3; tide < 12; tide++) edit(`<p>Tide ${tide}</p>`)
  expect([reader.text(1, unpinned), writer.pinText(1, unpinned)]).toEqual([null, false])

  writer.addArticles([contentOf('<p>Tide 11</p>')], 0)
  writer.takeFullerTexts([{ survivor: 2, twin: 1 }])
  writer.removeArticles([1])
  expect(reader.text(2, pinned.textId)?.html).toBe(pinned.html)
  expect(reader.picture(`${HOME}one.png`).kind).toBe('stored')
})

it.each(['', '<p class="lead">Ünï\n\0code 港</p><script>x()</script>', '<p>Tide</p>'.repeat(20_000)])(
  'returns the original markup only for a text made by an older rewriter (%#)',
  (html) => {
    const { reader, run, textId } = storeWith(html)
    expect(reader.improvableText(1, 'feed')).toBeNull()
    run('UPDATE feed_texts SET rewriter = 0')
    expect(reader.improvableText(1, 'feed')).toEqual({
      textId,
      raw: { html, baseUrl: HOME, postUrl: null, source: SOURCE },
    })
  },
)

it('does not rewrite from markup that is damaged', () => {
  const { reader, run } = storeWith(`<p>${'High water at six. '.repeat(9)}</p>`)
  run("UPDATE feed_texts SET rewriter = 0, html = replace(html, 'six', 'ten')")
  expect(reader.improvableText(1, 'feed')).toBeNull()
})

it('takes an improved text only in place of the one that it was made from, and never an empty one', () => {
  const { reader, writer, edit, textId } = storeWith('<p>Six</p>')
  expect(writer.improveText(1, 'feed', textId, textOf(''))).toBe(false)
  edit('<p>Ten</p>')
  expect(writer.improveText(1, 'feed', textId, textOf('<h2>Six</h2>'))).toBe(false)
  expect(reader.article(1)?.html).toBe('<p>Ten</p>')
})

it('keeps a stored picture that an improved text names by another address', () => {
  const { reader, writer } = storeWith('<p>Opening</p>')
  writer.putFullText(1, textOf('<p>Quay</p><img src="small.png">'), SOURCE)
  writer.putPicture(`${HOME}small.png`, PICTURE, 'article')
  writer.improveText(1, 'full', reader.article(1)!.textId, textOf('<p>Quay</p><img src="large.png">'))
  expect(reader.picture(`${HOME}small.png`).kind).toBe('stored')
  expect(reader.missingPictures(1)).toEqual([`${HOME}large.png`])
})

it('removes the built-in English labels from texts of earlier formats only', () => {
  const summary = '<details><summary>Show more</summary>Neap</details>'
  const card = (label: string) => `<a class="embed-card" href="https://www.youtube.com/watch?v=a">${label}</a>`
  const { reader, writer, run } = storeWith(summary)
  writer.addArticles([contentOf('<p>Old</p>')], 0)
  const html = card('Open on youtube.com') + summary + card('Open on a calm day')
  run(`UPDATE feed_texts SET html = '${html}', rewriter = NULL, markup = NULL WHERE id = 2;
    UPDATE unindexed_links SET last_id = 2`)
  expect([writer.upgradeOlderTexts(), writer.upgradeOlderTexts()]).toEqual([true, false])
  expect(reader.article(1)).toMatchObject({ html: summary, labels: [] })
  expect(reader.article(2)).toMatchObject({
    html: `${card('')}<details><summary></summary>Neap</details>${card('Open on a calm day')}`,
    labels: [{ kind: 'embed', site: 'youtube.com' }, { kind: 'folded' }],
    earlierTexts: 0,
  })
})
