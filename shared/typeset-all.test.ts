import temml from 'temml'
import { expect, it } from 'vitest'
import { findTex } from './tex'
import { typesetAll } from './typeset-all'

const typeset = (...sources) =>
  typesetAll(
    sources.map((tex) => ({ tex, isDisplay: true })),
    temml.renderToString,
  )
const tex = String.raw

it.each([
  tex`\href{http://far.example}{x}`,
  tex`\url{http://far.example}`,
  tex`\style{position:fixed}{x}`,
  tex`\class{toast}{x}`,
  tex`\id{root}{x}`,
  tex`\data{a=b}{x}`,
  tex`\includegraphics{http://far.example/a.png}`,
  tex`\color{red;position:fixed}x`,
  tex`\eqref{nowhere}`,
])('refuses to typeset %s', (source) => expect(typeset(source)).toEqual([null]))

it('escapes HTML in a formula, and makes no id from its label', () => {
  const [mathml] = typeset(tex`\begin{equation}\text{<img src=x>}\label{root}\end{equation}`)
  expect(mathml).toContain('&lt;img')
  expect(mathml).not.toMatch(/<img| id=/)
})

it('numbers equations, and writes out references to them, earlier or later', () => {
  const article = tex`By \eqref{c} and $\ref{own}$: \begin{equation}\begin{split}a\\b\end{split}\end{equation}
    \begin{align}a \nonumber \\ \begin{matrix}x\\y\end{matrix} \\ c \label{c} \\ \end{align} $$d \tag{A}\label{own}$$`
  const texts = typesetAll(findTex(article), temml.renderToString).map((mathml) => mathml?.replace(/<[^>]*>/g, ''))
  expect(texts).toEqual(['(3)', 'A', 'ab(1)', 'axy(2)c(3)', 'd(A)'])
})

it.each([
  tex`\def\a{${'x+'.repeat(200)}}\def\b{${tex`\a`.repeat(30)}}${tex`\b`.repeat(30)}`,
  tex`\def\a#1{\a{#1#1}}\a x`,
  tex`\def\a#1{${'#1'.repeat(300)}}\a{\a{\a x}}`,
])('gives up on macros that grow without bound, and goes on to the next formula (%#)', (source) => {
  expect(typeset(source, 'x')).toEqual([null, expect.stringContaining('<mi>x</mi>')])
})

it('typesets a long article whole, with the commands that it defines', () => {
  const formulas = Array(2000).fill(tex`\sum_{i=1}^n \norm{x_i - \mu}^2 \le \frac{1}{n}`)
  const results = typeset(tex`\newcommand{\norm}[1]{\lVert #1 \rVert}`, ...formulas)
  expect(results.filter((mathml) => mathml?.includes('∑'))).toHaveLength(2000)
})
