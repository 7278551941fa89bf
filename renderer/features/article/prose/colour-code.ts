import highlighter from 'highlight.js/lib/common'
import clojure from 'highlight.js/lib/languages/clojure'
import dart from 'highlight.js/lib/languages/dart'
import dockerfile from 'highlight.js/lib/languages/dockerfile'
import elixir from 'highlight.js/lib/languages/elixir'
import erlang from 'highlight.js/lib/languages/erlang'
import groovy from 'highlight.js/lib/languages/groovy'
import haskell from 'highlight.js/lib/languages/haskell'
import julia from 'highlight.js/lib/languages/julia'
import latex from 'highlight.js/lib/languages/latex'
import lisp from 'highlight.js/lib/languages/lisp'
import nix from 'highlight.js/lib/languages/nix'
import ocaml from 'highlight.js/lib/languages/ocaml'
import powershell from 'highlight.js/lib/languages/powershell'
import scala from 'highlight.js/lib/languages/scala'
import vim from 'highlight.js/lib/languages/vim'

const MORE = {
  clojure,
  dart,
  dockerfile,
  elixir,
  erlang,
  groovy,
  haskell,
  julia,
  latex,
  lisp,
  nix,
  ocaml,
  powershell,
  scala,
  vim,
}
for (const [name, language] of Object.entries(MORE)) highlighter.registerLanguage(name, language)
highlighter.registerAliases(['elisp', 'emacs-lisp', 'scheme', 'racket'], { languageName: 'lisp' })
highlighter.registerAliases(['ipython', 'ipython3', 'python3'], { languageName: 'python' })

const GUESSED = 'javascript python bash cpp java go rust ruby php sql css xml json'.split(' ')
const SAMPLE_LENGTH = 1500
/** Below this score, highlight.js cannot tell code from program output or poetry. */
const MIN_RELEVANCE = 7
const PUNCTUATION = /[{};=<>]|\w\(/g

function guessLanguage(code: string): string | undefined {
  const sample = code.slice(0, SAMPLE_LENGTH)
  if ((sample.match(PUNCTUATION)?.length ?? 0) < Math.max(3, sample.length / 100)) return undefined
  const { language, relevance } = highlighter.highlightAuto(sample, GUESSED)
  return relevance >= MIN_RELEVANCE ? language : undefined
}

/** Code as escaped HTML with highlight.js classes, or null if its language is not known. */
export function colouredCode(code: string, named: string | undefined): string | null {
  const language = named ?? guessLanguage(code)
  return language && highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : null
}
