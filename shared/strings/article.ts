export const articleStrings = {
  /** Stands for a player that has no title of its own. */
  embedOn: (site: string): string => `Open on ${site}`,
}
