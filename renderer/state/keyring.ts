import { useEffect } from 'react'
import { useAppInfo } from './app-info'
import { reader } from './reader'
import { attempt } from './toasts'

export const findKeyring = (): void =>
  attempt(reader.findKeyring().then((hasKeyring) => useAppInfo.setState({ hasKeyring })))

/** A keyring can fail while Homing runs, so it is checked again whenever a form starts to wait for a password. */
export function useHasKeyring(awaitsPassword: boolean): boolean {
  useEffect(() => {
    if (awaitsPassword) findKeyring()
  }, [awaitsPassword])
  return useAppInfo((info) => info.hasKeyring)
}
