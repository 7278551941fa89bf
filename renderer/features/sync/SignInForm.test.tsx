import { act } from 'react'
import { expect, test, vi } from 'vitest'
import { render } from '../../testing/render'
import { SignInForm } from './SignInForm'

const reader = vi.hoisted(() => ({ checkSyncAddress: async () => ({}), onEvent: () => () => {} }))
vi.mock('../../state/reader', () => ({ reader }))

test('the form warns that there is no keyring', async () => {
  reader.findKeyring = async () => false
  const { element } = await render(<SignInForm />)
  expect(element.textContent).toContain('no keyring')
})

test('the form checks for a keyring again after signing in fails', async () => {
  const refusal = Promise.withResolvers()
  reader.findKeyring = async () => true
  reader.connectSync = () => refusal.promise
  const { element } = await render(<SignInForm />)
  expect(element.textContent).not.toContain('no keyring')
  const { Event } = element.ownerDocument.defaultView
  await act(async () => element.querySelector('form').dispatchEvent(new Event('submit', { bubbles: true })))
  reader.findKeyring = async () => false
  await act(async () => refusal.reject(new Error('The keyring cannot be used.')))
  expect(element.textContent).toContain('no keyring')
})
