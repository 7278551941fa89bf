import type { Reply } from '../support/web'

const palettes = {
  dawn: { high: '#a9c6e4', low: '#fbdcc0', sun: '#fff6e2', land: '#7f93b0', sea: ['#5f88ad', '#476f97', '#33577e'] },
  dusk: { high: '#4d4a7d', low: '#f0987a', sun: '#ffe0a8', land: '#4a3f66', sea: ['#54527f', '#3f416b', '#2d3157'] },
  noon: { high: '#7cc0e0', low: '#e3f4f2', sun: '#ffffff', land: '#6fa58d', sea: ['#4fb0b0', '#36969e', '#247b8a'] },
}

export type Sky = keyof typeof palettes

const swell = (fill: string, index: number): string =>
  `<path fill="${fill}" d="M${-70 * index} ${300 + 55 * index}q75 ${-7 * index} 150 0${'t150 0'.repeat(8)}V480H0z"/>`

/** A drawing of a small boat off a headland. */
export function seascape(sky: Sky): Reply {
  const { high, low, sun, land, sea } = palettes[sky]
  const body = `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="480" viewBox="0 0 1200 480">
    <linearGradient id="sky" x2="0" y2="1"><stop stop-color="${high}"/><stop offset="1" stop-color="${low}"/></linearGradient>
    <path fill="url(#sky)" d="M0 0h1200v302H0z"/>
    <circle fill="${sun}" cx="720" cy="236" r="52"/>
    <path fill="${land}" d="M860 302q70-14 120-48t110-38 110-22v108zM0 268q90-8 150 10t130 24H0z"/>
    <path fill="#fdfaf4" d="M1054 222l5-62h12l5 62z"/><path fill="#c8553d" d="M1056 160l9-16 9 16z"/>
    ${sea.map(swell).join('')}
    <path fill="#fdfaf4" d="M508 330l8-32h52l14 32z"/><path fill="#1f2f47" d="M522 305h42l6 13h-51zM538 268h3v30h-3z"/>
    <path fill="#c8553d" d="M462 330l168-6-28 38H472z"/>
  </svg>`
  return { type: 'image/svg+xml', body }
}
