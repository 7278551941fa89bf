import { expect, test } from 'vitest'
import { readIdentity } from './read-identity'

const placeholderIn = (html: string) =>
  readIdentity({
    url: 'https://orchard.example/notes/1',
    bytes: Buffer.from(html),
    contentType: 'text/html; charset=utf-8',
  }).placeholder

test.for([
  ['<title>orchard.example</title><p>The domain orchard.example may be for sale.', 'parked'],
  ['<title>orchard.example</title><script src="//img.sedoparking.com/park.js"></script>', 'parked'],
  ['<title>Account Suspended</title><p>Contact your hosting provider.', 'parked'],
  ['<title>Diese Domain steht zum Verkauf</title>', 'parked'],
  ['<title>404 Not Found</title>', 'error'],
  [`<title>Page not found – Orchard Diary</title><p>${'Try one of these posts. '.repeat(50)}`, 'error'],
  ['<title>Orchard Diary</title><main><p>Sorry, the page you wanted does not exist.</main>', 'error'],
  ['<title>Seite nicht gefunden | Obstgarten</title>', 'error'],
  ['<title>My domain has expired</title><article><time>3 June</time><p>So I bought it again.</article>', null],
  [`<title>Fixing 404 Not Found in nginx</title><p>${'Check the root directive. '.repeat(50)}`, null],
] as const)('classes the page %s as %s', ([html, placeholder]) => expect(placeholderIn(html)).toBe(placeholder))
