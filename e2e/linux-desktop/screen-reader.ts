import { readFileSync } from 'node:fs'
import { expect, type Session } from './session'

export interface Heard {
  kind: 'ready' | 'focus' | 'live'
  role: string
  name: string
  text: string
}

/** Tells the session that a screen reader runs, as Orca does. Returns a function that lists its events so far. */
export async function startScreenReader(session: Session): Promise<() => Heard[]> {
  for (const property of ['IsEnabled', 'ScreenReaderEnabled']) {
    const args = ['string:org.a11y.Status', `string:${property}`, 'variant:boolean:true']
    await session.call('org.a11y.Bus', '/org/a11y/bus', 'org.freedesktop.DBus.Properties.Set', ...args)
  }
  const script = session.write('listen.py', readFileSync(new URL('screen-reader.py', import.meta.url), 'utf8'))
  const { output } = session.start('/usr/bin/python3', script)
  const heard = (): Heard[] =>
    output()
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Heard)
  await expect.poll(heard).toEqual([{ kind: 'ready' }])
  return heard
}
