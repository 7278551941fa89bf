import { type RefObject, useLayoutEffect } from 'react'
import { pictureAddress } from '../../../../shared/local-addresses'
import type { Article } from '../../../../shared/model'
import { isVideoLink, posterOf } from '../../../../shared/posters'

/** Shows the first picture that loads. Its space is reserved at once, so that the text below does not jump. */
async function showPoster(link: HTMLElement, addresses: string[]): Promise<void> {
  link.toggleAttribute('data-poster', addresses.length > 0)
  for (const address of addresses) {
    const picture = Object.assign(new Image(), { src: address })
    const hasLoaded = await picture.decode().then(
      () => true,
      () => false,
    )
    if (hasLoaded) return link.style.setProperty('--poster', `url(${JSON.stringify(address)})`)
  }
  link.removeAttribute('data-poster')
}

/** Gives each video's card or link its poster. */
export function usePosters({ html, thumbnail }: Article, view: RefObject<HTMLElement | null>, language: string): void {
  useLayoutEffect(() => {
    const prose = view.current?.querySelector('.prose')
    const videos = [...(prose?.querySelectorAll('a, p:has(> a)') ?? [])]
      .filter((element) => isVideoLink(element.outerHTML))
      .flatMap((element) => element.closest('a') ?? element.querySelector('a') ?? [])
    // If a post has one video and no pictures, the feed's thumbnail is that video's poster.
    const fromFeed = thumbnail && videos.length === 1 && !html.includes('<img') ? [thumbnail] : []
    for (const link of videos) {
      const poster = posterOf(link.href)
      void showPoster(link, [...new Set([...(poster ? [pictureAddress(poster)] : []), ...fromFeed])])
    }
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- the text is drawn afresh in a new language
  }, [html, thumbnail, view, language])
}
