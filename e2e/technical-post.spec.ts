import { serveBlog } from './support/blog'
import { picture } from './support/samples'
import { expect, test } from './support/window-test'

test('a technical post gets formulas, coloured code and a larger picture, and a plain one loads none of that', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 2 })
  blog.posts[0]!.url = 'http://far.example/tides'
  blog.posts[0]!.html = String.raw`<p>It costs $5 or $10, and $x^2$ grows, but $\nothing{x}$ is no TeX.</p>
    <p>$$\newcommand{\tide}[1]{T(#1)} \tide{h}<em>1 +<br>\frac{g}{2}</em>2$$</p>
    <pre><code class="language-python">def tide():  # twice a day
    return "&lt;high&gt;"</code></pre>
    <img src="/comic.png" alt="A comic" title="The moon did it.">`
  web.serve({ 'http://far.example/comic.png': picture(320, 200) })
  await app.subscribe(blog.home)
  const loaded: string[] = []
  app.page.on('request', (request) => loaded.push(request.url()))
  await ui.row('Note 1').click()
  await expect(ui.title()).toHaveText('Note 1')
  await ui.row('Note 2').hover()
  expect(loaded.filter((url) => /typeset|colour-code/.test(url))).toEqual([])

  await ui.row('Note 2').click()
  await expect(ui.article().locator('math')).toHaveCount(2)
  await expect(ui.article().locator('math[display=block] msub')).toHaveCount(2)
  await expect(ui.article()).toContainText(/It costs \$5 or \$10, .* but \$\\nothing\{x\}\$ is no TeX/)
  await expect(ui.article().locator('.hljs-keyword')).toHaveText(['def', 'return'])
  expect(loaded.filter((url) => /(typeset|colour-code).*js$/.test(url))).toHaveLength(2)
  await ui.button('Copy').click()
  await expect(ui.button('Copied')).toBeVisible()
  expect(await app.desktop.clipboard()).toBe('def tide():  # twice a day\n    return "<high>"')

  await expect(ui.button('Links to far.example')).toBeVisible()
  await expect(ui.article().getByText('The moon did it.')).toBeVisible()
  await ui.article().getByAltText('A comic').press('Enter')
  await expect(ui.dialog('The moon did it.').locator('img')).toHaveJSProperty('width', 640)
  await ui.closeDialog()
  await expect(ui.article().getByAltText('A comic')).toBeFocused()
})

test('code is coloured in a worker, and a listing that takes too long does not block the next', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 1 })
  blog.posts[0]!.html = `<pre><code class="language-c">${'a'.repeat(29_000)}</code></pre>
    <pre><code class="language-python">def tide(): pass</code></pre>`
  await app.subscribe(blog.home)
  const started = app.page.waitForEvent('worker')
  await ui.row('Note 1').click()
  expect((await started).url()).toContain('colour-code')
  await expect(ui.article().locator('.hljs-keyword')).toHaveText(['def', 'pass'], { timeout: 20_000 })
})
