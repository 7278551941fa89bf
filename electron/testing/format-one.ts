import { appendFileSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { extract } from 'tar'

export const FORMAT_ONE = 'e2e/released/format-1'

/** When the released library was stored, and what `window.reader` gave for it then. */
export const formatOne = JSON.parse(readFileSync(join(FORMAT_ONE, 'contents.json'), 'utf8'))

/** Unpacks the released format 1 library, with these statements as one more change in its unreplayed journal. */
export function unpackFormatOne(library: string, ...statements: string[]) {
  extract({ file: join(FORMAT_ONE, 'library.tar.gz'), cwd: dirname(library), sync: true })
  const json = JSON.stringify(statements.map((statement) => [statement, []]))
  appendFileSync(join(library, 'catalogue-2.journal'), `${crc32(json).toString(16).padStart(8, '0')} ${json}\n`)
}

/**
 * Statements that add `count` articles to feed 1, from id 1001 on. Every third is read, and every hundredth starred.
 */
export const moreArticles = (count: number) => [
  `WITH RECURSIVE n (id) AS (SELECT 1001 UNION ALL SELECT id + 1 FROM n WHERE id < ${1000 + count})
    INSERT INTO articles SELECT id, 1, id, 1, (id % 3 = 0) * ${formatOne.storedAt}, id % 100 = 0, 0 FROM n`,
  `INSERT INTO headers SELECT id, 'old-' || id, NULL, 'Old ' || id, id, 'hash' || id, 'x', 9, 0, 0 FROM articles WHERE id > 1000`,
  `UPDATE counters SET value = ${1000 + count} WHERE name = 'articles'`,
]
