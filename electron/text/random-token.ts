// Tells a random token from a name or a slug, by which takes fewer bits to write: as words, or as random characters.

/**
 * For each letter, the bits that each of a to z costs after it. They were counted on the words, in many languages, of the
 * sample addresses in FiveFilters' public-domain site rules.
 */
const BITS_AFTER: Record<string, string> = {
  a: '65455656496353658343567866',
  b: '36672777388376379356488968',
  c: '38673872494576379464598968',
  d: '37662767388676469455477967',
  e: '46555666586453669234666677',
  f: '37773477388466379454498978',
  g: '37762864498565479345488969',
  h: '37772877387564379464487969',
  i: '46453657686452467534758786',
  j: '27662777487665378647367999',
  k: '37772787396575379444477958',
  l: '36652677386466379654578958',
  m: '25672877398656349756588969',
  n: '47443637486675479643678967',
  o: '65555657576443559344466777',
  p: '37673774498476359355588969',
  q: '68685988698586687666199997',
  r: '36552757396655369544577957',
  s: '47473774395656448642577968',
  t: '37672774398666479445486966',
  u: '55553657576443659334778677',
  v: '37771878298776379566689968',
  w: '27762885397675379536687968',
  x: '37563688276555539763576659',
  y: '35554765477544449534576977',
  z: '37752674386665469665485965',
}
const BITS_AT_START = '45554555465554456444555655'

type Kind = 'lower' | 'upper' | 'digit' | 'dash'

/** The bits that each kind of character costs after each kind. Names keep to one kind for several characters. */
const BITS_OF_KIND: Record<Kind, Record<Kind, number>> = {
  lower: { lower: 0.2, upper: 3.5, digit: 4.5, dash: 2.5 },
  upper: { lower: 0.8, upper: 2, digit: 4.5, dash: 4 },
  digit: { lower: 5, upper: 5, digit: 0.4, dash: 2 },
  dash: { lower: 0.7, upper: 2, digit: 2.5, dash: 5 },
}

/** Smallest first. */
const ALPHABETS: [pattern: RegExp, size: number][] = [
  [/^(?:[\da-f]+|[\dA-F]+)$/, 16],
  [/^(?:[a-z]+|[A-Z]+)$/, 26],
  [/^(?:[\da-z]+|[\dA-Z]+)$/, 36],
  [/^[a-z]+$/i, 52],
  [/^[\w-]+$/, 64],
]

const SHORTEST_TOKEN = 12
/** By how many bits the random reading must be the shorter, since names are far commoner than tokens. */
const MARGIN = 2

function kindOf(character: string): Kind {
  if (/[a-z]/.test(character)) return 'lower'
  if (/[A-Z]/.test(character)) return 'upper'
  return /\d/.test(character) ? 'digit' : 'dash'
}

function bitsAsWords(run: string): number {
  let bits = 0
  let previous = '-'
  for (const character of run) {
    const [before, kind] = [kindOf(previous), kindOf(character)]
    bits += BITS_OF_KIND[before][kind]
    if (kind === 'digit') bits += Math.log2(10)
    else if (kind !== 'dash') {
      const startsWord = before === 'lower' && kind === 'upper'
      const row = (!startsWord && BITS_AFTER[previous.toLowerCase()]) || BITS_AT_START
      bits += Number(row[Number.parseInt(character, 36) - 10])
    }
    previous = character
  }
  return bits
}

/** Whether a run with letters in it is random. Digits alone look the same whether they are a token or a public id. */
export function isRandom(run: string): boolean {
  if (!/[a-z]/i.test(run)) return false
  const [, size = Infinity] = ALPHABETS.find(([pattern]) => pattern.test(run)) ?? []
  return bitsAsWords(/[a-z]/.test(run) ? run : run.toLowerCase()) > run.length * Math.log2(size) + MARGIN
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i

/** A base64 token has dashes of its own, which cut it into parts like a slug's. It seldom has more parts than this. */
const MAX_TOKEN_PARTS = 4
/** Base64 has capitals inside its parts. A slug in title case has them only at the start. */
const INNER_CAPITAL = /[a-z\d][A-Z]/

/** A slug, its parts, and each run of its parts that may be a base64 token. */
function* candidatesIn(slug: string): Generator<string> {
  const parts = slug.split(/[_-]/)
  yield slug
  yield* parts
  for (let start = 0; start < parts.length; start++) {
    for (let end = start + 2; end <= Math.min(start + MAX_TOKEN_PARTS, parts.length); end++) {
      const run = parts.slice(start, end).join('-')
      if (INNER_CAPITAL.test(run)) yield run
    }
  }
}

/** Whether a text holds a random token of 12 characters or more, alone or between the words of a slug. */
export const hasRandomToken = (text: string): boolean =>
  UUID.test(text) ||
  (text.match(/[\w-]+/g) ?? []).some((slug) =>
    candidatesIn(slug).some((run) => run.length >= SHORTEST_TOKEN && isRandom(run)),
  )
