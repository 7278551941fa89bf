import { expect, test } from 'vitest'
import { textRunsOf } from './text-runs'

test('only web links keep their addresses, and everything else becomes plain text', () => {
  const html =
    '<p>See <a href="https://a.example/?x=1&amp;y=2"><b>this</b> &lt;one&gt;</a>,</p>\n<p><a href="#post-1">1</a> or <a href="mailto:a@a.example">me</a></p>' +
    '<a class="embed-card" href="https://www.youtube.com/watch?v=a"></a>'
  expect(textRunsOf(html)).toEqual([
    { text: 'See ' },
    { text: 'this <one>', href: 'https://a.example/?x=1&y=2' },
    { text: ',\n\n1 or me\n\n' },
    { text: 'youtube.com/watch?v=a', href: 'https://www.youtube.com/watch?v=a' },
  ])
})
