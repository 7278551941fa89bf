import type { CatalogueView, Transaction } from './catalogue'

// The notes folder is stored apart from the settings, so that only the system's dialog, and not the window, can choose
// it.

export const notesFolderOf = ({ database }: CatalogueView): string | null =>
  database.column<string | null>("SELECT document ->> 'path' FROM settings WHERE id = 'notesFolder'")[0] ?? null

export function saveNotesFolder(tx: Transaction, path: string | null): void {
  const before = notesFolderOf(tx)
  const document = JSON.stringify({ id: 'notesFolder', path })
  tx.database.run("INSERT OR REPLACE INTO settings VALUES ('notesFolder', ?)", [document])
  tx.database.ifRefused(() => saveNotesFolder(tx, before))
}
