export interface Secrets {
  /**
   * Encrypts a secret, and refuses if the keyring cannot be used. Background work passes `asksAgain: false`, so that
   * the user is not prompted twice.
   */
  seal(plain: string, asksAgain?: boolean): Promise<string>
  /** `null` when the system cannot decrypt it. */
  unseal(sealed: string): Promise<string | null>
  /**
   * Whether the secret is in a locked keyring. The user is prompted to unlock it once, and again if `asksAgain` is set.
   */
  isLockedAway?(sealed: string, asksAgain: boolean): Promise<boolean>
}
