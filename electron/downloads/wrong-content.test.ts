import { expect, it } from 'vitest'
import { wrongContent } from './wrong-content'

const EPISODE = { url: 'https://harbour.example/4.mp3', type: 'audio/mpeg' }
const UNTYPED = { url: 'https://harbour.example/download.php?id=4', type: '' }

it.each([
  Buffer.from('{"error":"expired"}'),
  Buffer.from('Not found<br>'),
  Buffer.from('<html>\0</html>'),
  Buffer.from('\ufeff<html><p>Gone</p></html>', 'utf16le'),
])('refuses %s, though it is labelled as audio', (reply) => {
  for (const enclosure of [EPISODE, UNTYPED]) expect(wrongContent(enclosure, reply, 'audio/mpeg')).not.toBeNull()
})

it('refuses plain text that is not labelled as audio', () => {
  expect(wrongContent(EPISODE, Buffer.from('Link expired'), 'application/octet-stream')).not.toBeNull()
})

it('accepts a recording whatever its label, and JSON where the enclosure’s address ends in .json', () => {
  expect(wrongContent(EPISODE, Buffer.from('ID3\x04\0\0<b>Tugs</b>'), 'text/html')).toBeNull()
  expect(wrongContent({ url: 'https://harbour.example/tides.json', type: '' }, Buffer.from('{"a":1}'), '')).toBeNull()
})
