import { expect, test } from 'vitest'
import { howToOpen } from './file-kinds'

const [PDF, ZIP] = ['%PDF-1.7', 'PK\x03\x04']

test.each([
  ['paper.pdf', 'text/html', PDF, 'paper.pdf', true],
  ['1706.03762', 'application/octet-stream', PDF, '1706.03762.pdf', true],
  ['get.php', 'application/epub+zip', ZIP, 'get.php.epub', true],
  ['notes.docx', 'application/octet-stream', ZIP, 'notes.docx', true],
  ['paper.pdf', 'application/pdf', '[Desktop', 'paper.pdf.download', false],
  ['paper.pdf', 'application/pdf', ZIP, 'paper.pdf.download', false],
  ['setup.exe', 'application/pdf', 'MZ', 'setup.exe.download', false],
  ['folder.scf', 'constructor', '[Shell]', 'folder.scf.download', false],
  ['data.zip', 'application/zip', ZIP, 'data.zip', false],
])('%s, served as %s, may be opened only if its first bytes are a document’s', (file, type, start, expected, opens) => {
  const { name, extension, isDocument } = howToOpen(`https://cider.example/${file}`, type, Buffer.from(start))
  expect([`${name}.${extension}`, isDocument]).toEqual([expected, opens])
})
