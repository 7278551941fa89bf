import { t } from '../../../../shared/translate'
import { reader } from '../../../state/reader'
import { attempt } from '../../../state/toasts'
import { leaveOutOfText } from '../text/text-map'
import { colourCodeBlock } from './colouring'

const MAX_COLOURED_LENGTH = 30_000
const CONFIRMATION_MS = 1500
/** Colouring replaces a block's markup, so blocks with the author's own formatting are left alone. */
const MARKED = 'a[href], img, mark, ins, del, s, b, strong, em, math'

const codeOf = (pre: HTMLElement): string => pre.innerText.replaceAll('\u00a0', ' ').replace(/\n+$/, '')

function addCopyButton(pre: HTMLElement): void {
  const button = Object.assign(document.createElement('button'), {
    className: 'copy-code',
    textContent: t('article.copy'),
  })
  const copy = async (): Promise<void> => {
    await reader.copyText({ text: codeOf(pre) })
    button.textContent = t('article.copied')
    setTimeout(() => (button.textContent = t('article.copy')), CONFIRMATION_MS)
  }
  button.addEventListener('click', () => attempt(copy()))
  const wrapper = Object.assign(document.createElement('div'), { className: 'listing' })
  pre.replaceWith(wrapper)
  wrapper.append(pre, leaveOutOfText(button))
}

async function colour(pre: HTMLElement, signal: AbortSignal): Promise<void> {
  const html = await colourCodeBlock({ code: codeOf(pre), language: /^language-(.+)/.exec(pre.className)?.[1] }, signal)
  if (html !== null) pre.innerHTML = `<code>${html}</code>`
}

/** Adds a Copy button to each code block, and colours the block as it nears the viewport. */
export function enhanceCodeBlocks(prose: HTMLElement, signal: AbortSignal): void {
  const blocks = prose.querySelectorAll<HTMLElement>('pre:not(pre pre)')
  if (blocks.length === 0) return
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting || !(target instanceof HTMLElement)) continue
        nearing.unobserve(target)
        attempt(colour(target, signal))
      }
    },
    { root: prose.closest('.article-scroller'), rootMargin: '100% 0px' },
  )
  signal.addEventListener('abort', () => nearing.disconnect())
  for (const pre of blocks) {
    addCopyButton(pre)
    if (pre.textContent.length <= MAX_COLOURED_LENGTH && !pre.querySelector(MARKED)) nearing.observe(pre)
  }
}
