// Each stored text records the address that it came from. For a web archive's copy, that is the page's original address
// with the capture time as its fragment, so the address guard treats the copy as it would the page. The two cannot be
// confused, because fetched addresses never have a fragment.

const CAPTURED = /#captured=(\d+)$/

export const captureSource = (url: string, capturedAt: number): string =>
  `${url.replace(/#.*/s, '')}#captured=${Math.max(0, Math.round(capturedAt))}`

/** `null` for a source that is not a web archive's copy. */
export function capturedAtOf(source: string): number | null {
  const time = CAPTURED.exec(source)?.[1]
  return time ? Number(time) : null
}
