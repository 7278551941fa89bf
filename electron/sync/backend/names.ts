/** Stands for a slash within one folder's name. */
const DIVISION_SLASH = '\u2215'

/** Servers have one level of folders, so nested ones travel as a path. */
export const splitPath = (path: string): string[] =>
  path
    .split('/')
    .map((name) => name.trim().replaceAll(DIVISION_SLASH, '/'))
    .filter(Boolean)

export const joinPath = (names: string[]): string =>
  names.map((name) => name.trim().replaceAll('/', DIVISION_SLASH)).join('/')

/** The same for all the spellings of one folder, such as "A / B" and "A/B". */
export const plainPath = (path: string): string => joinPath(splitPath(path))

export const comparableName = (name: string): string =>
  name.normalize('NFKC').replaceAll('’', "'").replace(/\s+/g, ' ').trim()

/** Whether two names are equal apart from the changes that servers make to spaces and punctuation. */
export const isSameName = (a: string, b: string): boolean => a === b || comparableName(a) === comparableName(b)
