import { openBackend } from './account'
import { SyncFailure } from './backend/failure'
import type { SyncBackend } from './backend/model'
import { pushMarks } from './push-marks'
import type { Session, SyncParts } from './session'

const MAX_SIGN_INS = 3

type Outcome = { kind: 'done' } | { kind: 'stopped' } | { kind: 'failed'; error: unknown }

/** Opens sessions with the sync server. It keeps the backend between them, and renews an expired token. */
export class Connection {
  /** The last round succeeded with this token, so the server's item ids can be trusted. */
  isChecked = false
  /** Makes a running session send the outbox at its next checkpoint. */
  hasNewMarks = false
  private stopper = new AbortController()
  private backend: SyncBackend | null = null

  constructor(
    private readonly parts: SyncParts,
    private readonly scheduleRound: () => void,
  ) {}

  /** Stops the running session, and any later one until `resume`. */
  stop(): void {
    this.stopper.abort()
  }

  resume(): void {
    this.stopper = new AbortController()
  }

  reset(): void {
    this.backend = null
    this.isChecked = false
  }

  /** If the token expires, `work` starts again with a new one. With `isRequested`, a locked keyring prompts again. */
  async run(work: (session: Session) => Promise<void>, isRequested: boolean): Promise<Outcome> {
    const { catalogue, secrets } = this.parts
    for (let signIns = 0; ; signIns++) {
      const account = catalogue.syncAccount.get('account')
      if (!account || this.stopper.signal.aborted) return { kind: 'stopped' }
      let isSignedIn = false
      try {
        if (await secrets.isLockedAway?.(account.sealedToken, isRequested)) throw new SyncFailure('locked-keyring')
        this.backend = await openBackend(
          this.parts,
          signIns > 0 ? 'renew-token' : this.backend,
          () => this.stopper.signal,
        )
        isSignedIn = true
        await work(this.sessionWith(this.backend))
        return { kind: 'done' }
      } catch (error) {
        if (this.stopper.signal.aborted) return { kind: 'stopped' }
        // Discard the backend, since its cached edit token may have caused the failure.
        this.reset()
        const hasExpired = isSignedIn && error instanceof SyncFailure && error.problem === 'password'
        if (!hasExpired) return { kind: 'failed', error }
        if (signIns === MAX_SIGN_INS) return { kind: 'failed', error: new SyncFailure('refused') }
      }
    }
  }

  private sessionWith(backend: SyncBackend): Session {
    const checkpoint = async (): Promise<void> => {
      if (this.stopper.signal.aborted) throw new SyncFailure('stopped')
      if (!this.hasNewMarks) return
      this.hasNewMarks = false
      await pushMarks({ ...this.parts, backend })
    }
    return { ...this.parts, backend, checkpoint, scheduleRound: this.scheduleRound }
  }
}
