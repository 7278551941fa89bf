import type { HttpFailure } from './model'
import type { Transport } from './transport'

/** Fewer hosts than this could all have died by chance. */
const WITNESSES = 3

/** Tells a site that is down from a machine that is offline. */
export class Connectivity {
  online: boolean
  onChange: () => void = () => {}
  private systemOnline: boolean
  private systemEverOnline: boolean

  constructor(
    private readonly transport: Transport,
    /** Hosts that answered when last asked. */
    private readonly workingHosts: () => string[],
  ) {
    this.online = this.systemOnline = this.systemEverOnline = transport.isOnline()
  }

  /** Some systems say offline all the time, as in a container. Their word is put to the test. */
  get worthProbing(): boolean {
    return this.systemOnline || !this.systemEverOnline
  }

  /** Follows the system when it changes its mind. */
  tick(): void {
    const systemOnline = this.transport.isOnline()
    if (systemOnline === this.systemOnline) return
    this.systemOnline = systemOnline
    this.systemEverOnline ||= systemOnline
    this.set(systemOnline)
  }

  set(online: boolean): void {
    if (online === this.online) return
    this.online = online
    this.onChange()
  }

  async recheck(): Promise<void> {
    const hosts = this.workingHosts()
    if (this.systemOnline && (hosts.length < WITNESSES || (await this.anyResolves(hosts)))) this.set(true)
  }

  /** The system says online behind a router with no line. There, other hosts stop resolving too. */
  async explains(failure: HttpFailure, host: string): Promise<boolean> {
    if (failure.problem === 'offline') return true
    const noRoute = failure.problem === 'unreachable' && /ADDRESS_UNREACHABLE/.test(failure.detail)
    if (failure.problem !== 'unknown-host' && !noRoute) return false
    const witnesses = this.workingHosts().filter((other) => other !== host)
    if (this.transport.isOnline() && witnesses.length < WITNESSES) return false
    return !(await this.anyResolves(witnesses))
  }

  private async anyResolves(hosts: string[]): Promise<boolean> {
    const lookups = hosts.slice(0, WITNESSES * 2).map((host) => this.transport.resolve(host).catch(() => []))
    return (await Promise.all(lookups)).some((addresses) => addresses.length > 0)
  }
}
