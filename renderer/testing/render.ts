import { parseHTML } from 'linkedom'
import { act, type ReactNode } from 'react'
import { onTestFinished, vi } from 'vitest'

/** Renders into a document that has no layout. Returns the container. */
export async function render(node: ReactNode) {
  const { document, HTMLIFrameElement } = parseHTML('<html><body><div></div></body></html>')
  vi.stubGlobal('document', document)
  vi.stubGlobal('window', { document, HTMLIFrameElement })
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true)
  const element = document.querySelector('div')
  const root = (await import('react-dom/client')).createRoot(element)
  onTestFinished(() => act(async () => root.unmount()))
  await act(async () => root.render(node))
  return { element }
}
