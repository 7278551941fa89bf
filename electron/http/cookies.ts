import type { CookieJar } from 'tough-cookie'

/** The cookies of one chain of redirects. Some sites set one in a redirect, and refuse requests without it. */
export class ChainCookies {
  private jar: CookieJar | null = null

  /** `header` holds one cookie on each line. */
  async take(url: string, header: string | undefined): Promise<void> {
    if (!header) return
    const { CookieJar } = await import('tough-cookie')
    this.jar ??= new CookieJar(null, { looseMode: true })
    for (const line of header.split('\n')) await this.jar.setCookie(line, url, { ignoreError: true })
  }

  async headerFor(url: string): Promise<Record<string, string>> {
    const cookie = await this.jar?.getCookieString(url)
    return cookie && /^[ -~]+$/.test(cookie) ? { cookie } : {}
  }
}
