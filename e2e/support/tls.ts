import { hash, X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server, type ServerOptions } from 'node:https'
import type { AddressInfo } from 'node:net'
import { generate } from 'selfsigned'
import type { Web } from './web'

async function makeCertificate(): Promise<{ key: string; cert: string }> {
  const made = await generate([{ name: 'commonName', value: 'harbour.example' }], {
    keyType: 'ec',
    algorithm: 'sha256',
  })
  return { key: made.private, cert: made.cert }
}

export interface Tls {
  /** Flags that send the app's https requests here, and make it trust the good certificate. */
  args: string[]
  stop(): void
}

/**
 * Serves `web` over https too, with certificates made on the spot. forged.example has one that the app does not trust,
 * and client-cert.example asks for a client certificate.
 */
export async function startTls(web: Web): Promise<Tls> {
  const [good, forged] = [await makeCertificate(), await makeCertificate()]
  const servers: Server[] = []
  async function listen(options: ServerOptions): Promise<string> {
    const server = createServer(options, (request, response) => void web.answer(request, response, 'https'))
    servers.push(server)
    await once(server.listen(0, '127.0.0.1'), 'listening')
    return `127.0.0.1:${(server.address() as AddressInfo).port}`
  }
  const rules = [
    `MAP forged.example:443 ${await listen(forged)}`,
    `MAP client-cert.example:443 ${await listen({ ...good, requestCert: true, rejectUnauthorized: false })}`,
    `MAP *.example:443 ${await listen(good)}`,
    `MAP *.example 127.0.0.1:${web.port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ]
  const publicKey = new X509Certificate(good.cert).publicKey.export({ type: 'spki', format: 'der' })
  return {
    args: [
      `--host-resolver-rules=${rules.join(', ')}`,
      `--ignore-certificate-errors-spki-list=${hash('sha256', publicKey, 'base64')}`,
    ],
    stop: () => servers.forEach((server) => server.close().closeAllConnections()),
  }
}
