import type { Rig } from '../testing/rig'

export const URL_OF_PAGE = 'https://cider.example/2019/pressing-apples-by-hand/'
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
)
export const prose = (word: string) =>
  [1, 2, 3]
    .map((n) => `<p>${`The ${word} came in on day ${n}, and the press ran until the light had gone. `.repeat(5)}</p>`)
    .join('')

export function page({ title = 'Pressing apples by hand', head = '', body = prose('russets') } = {}) {
  return {
    headers: { 'content-type': 'text/html' },
    body: `<html lang="en"><head><title>${title} | Cider Notes</title><meta name="author" content="Ada Lind">
      <meta property="og:site_name" content="Cider Notes"><meta property="article:published_time" content="2019-10-05T09:00:00Z">
      ${head}</head><body><nav><a href="/">Home</a></nav><article><h1>${title}</h1>${body}</article></body></html>`,
  }
}

export async function save(rig: Rig, url: string, linkedFrom?: number | 'web') {
  const { id } = await rig.reader.savePage({ url, linkedFrom })
  await rig.settle()
  return id
}
export const open = (rig: Rig, id: number) => rig.reader.getArticle({ id })
