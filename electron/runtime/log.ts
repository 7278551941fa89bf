/** The app's log. It removes credentials from every message. */
export interface Log {
  info(message: string): void
  error(message: string, cause?: unknown): void
}
