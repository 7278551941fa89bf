import { type ComponentType, type ReactNode, useEffect } from 'react'
import { create } from 'zustand'

const loaders: (() => void)[] = []
const firstFrame = Promise.withResolvers<void>()

/** Deferred components do not load until this is called, so that they do not delay the first frame. */
export const allowDeferred = (): void => firstFrame.resolve()

/**
 * A component that stays out of the first bundle, and loads on its first render or on `loadDeferred`. `React.lazy` is
 * unsuitable: it delays its content by 300 ms, which loses the first letters typed into a dialog.
 */
export function deferred<Props extends object>(fetch: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const useModule = create<{ Loaded?: ComponentType<Props>; failure?: { error: unknown } }>(() => ({}))
  const load = (): void =>
    void fetch().then(
      (Loaded) => useModule.setState({ Loaded }),
      (error: unknown) => useModule.setState({ failure: { error } }),
    )
  loaders.push(load)

  return function Deferred(props: Props): ReactNode {
    const { Loaded, failure } = useModule()
    useEffect(() => {
      if (!Loaded) void firstFrame.promise.then(load)
    }, [Loaded])
    if (failure) throw failure.error
    return Loaded ? <Loaded {...props} /> : null
  }
}

export const loadDeferred = (): void => loaders.forEach((load) => load())
