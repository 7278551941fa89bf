import { colouredCode } from './colour-code'
import type { CodeBlock } from './colouring'

addEventListener('message', ({ data: { code, language } }: MessageEvent<CodeBlock>) => {
  postMessage(colouredCode(code, language))
})
