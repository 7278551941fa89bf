export interface Secrets {
  /** Refuses if the system has a keyring that cannot be used. Work that runs by itself turns `asksAgain` off. */
  seal(plain: string, asksAgain?: boolean): Promise<string>
  /** `null` when the system cannot decrypt it. */
  unseal(sealed: string): Promise<string | null>
  /** Whether a locked keyring holds it back. The user is asked to unlock that the first time, and with `asksAgain`. */
  isLockedAway?(sealed: string, asksAgain: boolean): Promise<boolean>
}
