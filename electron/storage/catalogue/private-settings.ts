import type { CatalogueView, Transaction } from './catalogue'

// These values are rows in the settings table, but are not part of `Settings`, which the window can read and write.
// The proxy password must not reach the window, and only the system's dialog may choose where notes are written.

export function sealedProxyPassword({ database }: CatalogueView): string | null {
  return database.column<string>("SELECT document ->> 'sealedPassword' FROM settings WHERE id = 'proxy'")[0] ?? null
}

export function saveProxyPassword(tx: Transaction, sealedPassword: string | null): void {
  const { database } = tx
  const before = sealedProxyPassword(tx)
  database.run("INSERT OR REPLACE INTO settings VALUES ('proxy', ?)", [JSON.stringify({ id: 'proxy', sealedPassword })])
  if (before !== null && before !== sealedPassword) database.dropSecret()
  database.ifRefused(() => saveProxyPassword(tx, before))
}

export const notesFolderOf = ({ database }: CatalogueView): string | null =>
  database.column<string | null>("SELECT document ->> 'path' FROM settings WHERE id = 'notesFolder'")[0] ?? null

export function saveNotesFolder(tx: Transaction, path: string | null): void {
  const before = notesFolderOf(tx)
  const document = JSON.stringify({ id: 'notesFolder', path })
  tx.database.run("INSERT OR REPLACE INTO settings VALUES ('notesFolder', ?)", [document])
  tx.database.ifRefused(() => saveNotesFolder(tx, before))
}
