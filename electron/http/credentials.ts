import { MINUTE } from '../../shared/time'
import type { Secrets } from '../runtime/secrets'
import type { Login } from './model'

export interface StoredCredentials {
  username: string
  sealedPassword: string
  origin: string
  alsoAt?: string
}

export async function sealCredentials(
  secrets: Secrets,
  { username, password, alsoAt }: Omit<Login, 'origin'>,
  url: string,
): Promise<StoredCredentials> {
  return { username, sealedPassword: await secrets.seal(password), origin: new URL(url).origin, alsoAt }
}

/** How long work that needs a password leaves a locked keyring alone. */
export const KEYRING_WAIT = 5 * MINUTE

/** If so, `loginOf` gives nothing, and a request would be answered as a stranger's. */
export async function isLoginLockedAway(
  secrets: Secrets,
  { credentials }: { credentials: StoredCredentials | null },
  asksAgain = false,
): Promise<boolean> {
  if (!credentials) return false
  return (await secrets.isLockedAway?.(credentials.sealedPassword, asksAgain)) ?? false
}

export async function loginOf(
  secrets: Secrets,
  { credentials }: { credentials: StoredCredentials | null },
): Promise<Login | null> {
  if (!credentials) return null
  const password = await secrets.unseal(credentials.sealedPassword)
  const { username, origin, alsoAt } = credentials
  return password === null ? null : { username, password, origin, alsoAt }
}
