import type { Secrets } from '../runtime/secrets'
import { isMeantFor } from './headers'
import type { Login, StoredCredentials, WebRequest } from './model'

export type { StoredCredentials }

export async function sealCredentials(
  secrets: Secrets,
  { username, password, alsoAt }: Omit<Login, 'origin'>,
  url: string,
): Promise<StoredCredentials> {
  return { username, sealedPassword: await secrets.seal(password), origin: new URL(url).origin, alsoAt }
}

/** Whether the password is in a locked keyring. With `asksAgain`, for work that the reader started, it may prompt. */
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

/** The login to send to `url`, if any. The keyring is consulted only for an address that the login is meant for. */
export async function loginToSend(
  secrets: Secrets,
  login: WebRequest['login'],
  url: string,
): Promise<Login | 'locked-keyring' | null> {
  if (!login || !isMeantFor(login, url)) return null
  if ('password' in login) return login
  const holder = { credentials: login }
  return (await isLoginLockedAway(secrets, holder)) ? 'locked-keyring' : loginOf(secrets, holder)
}
