// A pace sets unread posts aside until their turn. Lists show them as read, but nobody has read them, so they stay
// unread on a sync server and in a merge.

/** Their value in the column `marked_by`. */
export const SET_ASIDE = 3

/** An SQL test for whether a row of `articles`, under this name, is read and not just set aside. */
export const isTrulyRead = (table: string): string => `(${table}.read_at > 0 AND ${table}.marked_by != ${SET_ASIDE})`
