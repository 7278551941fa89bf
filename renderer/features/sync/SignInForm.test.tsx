import { act } from 'react'
import { expect, test, vi } from 'vitest'
import { draw } from '../../testing/draw'
import { SignInForm } from './SignInForm'

const reader = vi.hoisted(() => ({ checkSyncAddress: async () => ({}), onEvent: () => () => {} }))
vi.mock('../../state/reader', () => ({ reader }))

test('the password fields ask for the keyring when they show', async () => {
  reader.findKeyring = async () => false
  const { element } = await draw(<SignInForm />)
  expect(element.textContent).toContain('no keyring')
})

test('the password fields ask for the keyring again after a refusal', async () => {
  const refusal = Promise.withResolvers()
  reader.findKeyring = async () => true
  reader.connectSync = () => refusal.promise
  const { element } = await draw(<SignInForm />)
  expect(element.textContent).not.toContain('no keyring')
  const { Event } = element.ownerDocument.defaultView
  await act(async () => element.querySelector('form').dispatchEvent(new Event('submit', { bubbles: true })))
  reader.findKeyring = async () => false
  await act(async () => refusal.reject(new Error('The keyring cannot be used.')))
  expect(element.textContent).toContain('no keyring')
})
