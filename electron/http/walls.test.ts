import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import { FEED, HOME, redirect, status } from '../testing/samples'
import { wallIn } from './walls'

const wallOf = (body: string, more = {}, hops = [FEED]) =>
  wallIn({ status: 200, headers: {}, bytes: Buffer.from(body), ...more }, hops)

const ANUBIS = '<!doctype html><title>Oh</title><script id="anubis_challenge">{}</script><p>Solving…</p>'
const CLOUDFLARE = '<!DOCTYPE html><title>Un instant…</title><script>window._cf_chl_opt = {}</script>'
const SIGN_IN = '<html><title>Log in</title><form><input name="user"><input type="password"></form>'

test.for([
  ANUBIS,
  CLOUDFLARE,
  '<html><title>Sicherheit</title><form><div class="g-recaptcha"></div></form>',
  '<html><title>Quay</title><p>Verifying you are human.</p><script></script>',
  '<html><meta http-equiv="refresh" content="0;/.well-known/sgcaptcha/?r=%2Ffeed"></html>',
  '<html><title>Making sure you&#39;re not a bot!</title><script src="/work.js"></script>',
  '<html><title>Quay</title><h1>Please verify you are a human</h1><form></form>',
])('%s is a bot check', (page) => expect(wallOf(page)).toEqual({ kind: 'bot-check' }))

test.for([
  `<html><title>Are you a robot?</title><script></script><p>${'A post about window._cf_chl_opt. '.repeat(99)}</p>`,
  '<html><title>Just a moment</title><script></script><article>A short poem.</article>',
  '<html><title>Quay</title><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
  `<rss><channel><item><description><![CDATA[${ANUBIS}]]></description></item></channel></rss>`,
  SIGN_IN,
  `${SIGN_IN}<div class="g-recaptcha"></div>`,
])('%s does not count as blocking the feed', (page) => expect(wallOf(page)).toBeUndefined())

test.for([
  ['Digest realm="a, Basic b", qop="auth"', 'Digest'],
  ['Negotiate, NTLM', 'Negotiate'],
  ['Digest realm="a", Basic realm="a"', undefined],
  ['realm="a"', undefined],
  ['', undefined],
])('the challenge %j is for the unsupported scheme %s', ([challenge, scheme]) => {
  expect(wallOf('', { status: 401, headers: { 'www-authenticate': challenge } })?.scheme).toBe(scheme)
})

test('a bot check’s title is enough with status 503, but not with status 200', () => {
  const page = '<html><title>Just a moment...</title><p>Please wait.</p>'
  expect([wallOf(page, { status: 503 }), wallOf(page)]).toEqual([{ kind: 'bot-check' }, undefined])
})

test('a sign-in page on another site over http is left to the test for captive portals', () => {
  expect(wallOf(SIGN_IN, {}, ['http://quay.example/feed', 'http://hotel.example/login'])).toBeUndefined()
})

test.for([
  [{ headers: { 'content-type': 'text/html' }, body: ANUBIS }, /bot check/],
  [{ status: 403, headers: { 'content-type': 'text/html' }, body: CLOUDFLARE }, /bot check/],
  [status(429, { 'x-vercel-mitigated': 'challenge' }), /bot check/],
  [status(401, { 'www-authenticate': 'Digest realm="a"' }), /does not support: .?Digest/],
  [redirect(302, '/wp-login.php'), /sign-in page/],
])(
  'a bot check or unsupported sign-in is explained both in a poll and when subscribing, and no password is asked for: %j',
  async ([reply, words], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const other = `${HOME}other.xml`
    rig.web.serve({
      [FEED]: reply,
      [other]: reply,
      [`${HOME}wp-login.php`]: { headers: { 'content-type': 'text/html' }, body: SIGN_IN },
    })
    await rig.reader.refresh({ feedId })
    expect((await rig.feed(feedId)).error).toMatch(words)
    expect(await rig.reader.subscribe({ url: other })).toMatchObject({
      message: expect.stringMatching(words),
      needsPassword: false,
    })
  },
)
