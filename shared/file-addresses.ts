export const PLAYABLE_FILE = /\.(?:mp3|m4[abv]|mp4|og[agv]|opus|webm|mov|wav|flac|aac)(?:$|[?#])/i

/** Parameters that sign, date or track a request, and do not choose the file. */
export const VOLATILE_PARAMETER =
  /^(?:x-(?:amz|goog)-.*|_nc_.*|utm_.*|aw_.*|aw(?:collection|episode)id|sig(?:nature)?|(?:access_|auth_)?token|hmac|exp(?:ires?|iry)?|policy|key-pair-id|awsaccesskeyid|itok|jwt|nonce|o[eh]|s[ekprtv]|ref|source|from)$/i

function withoutVolatileParameters(address: string): string {
  const url = URL.parse(address)
  if (!url) return address
  const parameters = [...url.searchParams]
    .filter(([name]) => !VOLATILE_PARAMETER.test(name))
    .map((pair) => pair.join('='))
  return `${url.host}${url.pathname}?${parameters.toSorted().join('&')}`
}

const withoutQuery = (address: string): string => address.replace(/^https?:\/\/|[?#].*/g, '')
const fileName = (address: string): string => withoutQuery(address).split('/').at(-1) ?? ''
/** Ignores the host and folders, which change when a podcast adds a tracking prefix or moves to a new host. */
const nameAndQuery = (address: string): string =>
  `${fileName(address)}?${withoutVolatileParameters(address).split('?')[1]}`

/** Ways to reduce an address to a key for comparison, strictest first. */
const COMPARISONS = [
  { of: (address: string): string => address, isCertain: true },
  { of: withoutVolatileParameters, isCertain: true },
  { of: nameAndQuery, isCertain: false },
  { of: withoutQuery, isCertain: false },
  { of: fileName, isCertain: false },
]

export interface AddressPair {
  from: string
  to: string
  /** False where the new address may give another file. */
  isCertain: boolean
}

/** Matches the addresses of a post's files before an edit with those after it. Ambiguous matches are left out. */
export function pairAddresses(before: string[], after: string[]): AddressPair[] {
  const [unpairedOld, unpairedNew] = [new Set(before), new Set(after)]
  const pairs: AddressPair[] = []
  for (const { of, isCertain } of COMPARISONS) {
    if (unpairedOld.size === 0 || unpairedNew.size === 0) break
    const candidates = Map.groupBy(unpairedNew, of)
    for (const [form, [from, ...otherOld]] of Map.groupBy(unpairedOld, of)) {
      const [to, ...otherNew] = candidates.get(form) ?? []
      if (!form || !from || !to || otherOld.length + otherNew.length > 0) continue
      pairs.push({ from, to, isCertain })
      unpairedOld.delete(from)
      unpairedNew.delete(to)
    }
  }
  return pairs
}
