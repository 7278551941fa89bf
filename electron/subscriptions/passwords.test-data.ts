import type { Page, Route } from '../testing/fake-web'
import { status } from '../testing/samples'

export const LOGIN = { username: 'ann', password: 'pippin' }

/** Serves `page` to a request with this Basic login, and a 401 to any other. */
export const behindPassword =
  (page: Page, { username, password } = LOGIN): Route =>
  ({ headers }) =>
    headers.authorization === `Basic ${btoa(`${username}:${password}`)}` ? page : status(401)
