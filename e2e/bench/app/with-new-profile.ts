import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchApp, type RunningApp } from '../../support/launch'

/** Runs `use` on the real app with a new profile, whose *.example hosts are at `port`. Then removes both. */
export async function withNewProfile<Result>(
  port: number,
  use: (app: RunningApp, profile: string) => Promise<Result>,
): Promise<Result> {
  const profile = mkdtempSync(join(tmpdir(), 'homing-bench-'))
  try {
    const app = await launchApp({ profile, port })
    return await use(app, profile).finally(() => app.kill())
  } finally {
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
  }
}
