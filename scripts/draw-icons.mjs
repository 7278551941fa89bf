// Draws the committed PNG files in resources/ from resources/icon.svg. Run it after changing that file.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './setup/run.mjs'
import { ensurePrograms } from './setup/system.mjs'

const SIZES = [16, 24, 32, 48, 64, 128, 256, 512]

function draw(svg, size, file) {
  const args = ['--width', String(size), '--output', join('resources', file)]
  run('rsvg-convert', args, { input: svg, stdio: ['pipe', 'inherit', 'inherit'] })
}

ensurePrograms({ 'rsvg-convert': 'librsvg2-bin' })
const icon = readFileSync(join(root, 'resources', 'icon.svg'), 'utf8')
for (const size of SIZES) draw(icon, size, `icons/${size}x${size}.png`)

// The macOS menu bar takes only a shape, and colours it itself.
draw(icon.replace(/<rect[^>]*>/, '').replace('0 0 512 512', '70 80 380 380'), 36, 'menu-bar.png')
draw(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6" fill="#e8590c"/></svg>',
  32,
  'unread-dot.png',
)
