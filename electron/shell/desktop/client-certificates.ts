import { app } from 'electron'

/** A personal certificate names its owner, so no site gets one. Must be called before the app is ready. */
export function sendNoClientCertificates(): void {
  // Left unhandled, this event sends the first certificate in the user's store.
  app.on('select-client-certificate', (event, _contents, _url, _certificates, choose) => {
    event.preventDefault()
    choose()
  })
  // Before Electron 44 the engine's requests emit no such event, and fail. This feature lets them continue without a certificate.
  const enabled = [app.commandLine.getSwitchValue('enable-features'), 'OmitCorsClientCert']
  app.commandLine.appendSwitch('enable-features', enabled.filter(Boolean).join())
}
