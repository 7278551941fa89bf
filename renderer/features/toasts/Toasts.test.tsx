import { act } from 'react'
import { expect, test, vi } from 'vitest'
import { announce } from '../../state/toasts'
import { render } from '../../testing/render'
import { Toasts } from './Toasts'

vi.mock('../../state/navigation/focus', () => ({ restoreFocus() {} }))

test('the same words announced twice are put into the live region twice', async () => {
  const { element } = await render(<Toasts>{null}</Toasts>)
  const said = async () => {
    await act(async () => announce('Weeknotes'))
    return element.querySelector('[aria-live] .visually-hidden')
  }
  const [first, second] = [await said(), await said()]
  expect([second.textContent, second === first]).toEqual(['Weeknotes', false])
})
