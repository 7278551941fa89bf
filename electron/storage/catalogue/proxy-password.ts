import type { CatalogueView, Transaction } from './catalogue'

// The proxy password is stored apart from the settings, since those are sent to the window.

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
