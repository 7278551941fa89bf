// Loaded into the main process ahead of the app. It stands in for the parts of the desktop that a test cannot see
// or must not disturb, and records what the app asked of them.
const { app, dialog, Notification, shell, Tray } = require('electron')

const desktop = {
  chosenFile: null,
  chosenButton: 0,
  messages: [],
  openedLinks: [],
  openedFiles: [],
  notifications: [],
  badge: 0,
  tray: null,
}
globalThis.fakeDesktop = desktop

dialog.showOpenDialog = async () => ({
  canceled: !desktop.chosenFile,
  filePaths: desktop.chosenFile ? [desktop.chosenFile] : [],
})
dialog.showSaveDialog = async () => ({ canceled: !desktop.chosenFile, filePath: desktop.chosenFile ?? '' })
dialog.showMessageBox = async (...args) => {
  const { message, detail = '' } = args.at(-1)
  desktop.messages.push(`${message}\n${detail}`)
  return { response: desktop.chosenButton }
}
shell.openExternal = async (url) => void desktop.openedLinks.push(url)
shell.openPath = async (path) => {
  desktop.openedFiles.push(path)
  return ''
}
app.setBadgeCount = (count) => {
  desktop.badge = count
  return true
}
Notification.isSupported = () => true
Notification.prototype.show = function () {
  desktop.notifications.push(this)
}
const { setContextMenu } = Tray.prototype
Tray.prototype.setContextMenu = function (menu) {
  desktop.tray = { icon: this, menu }
  setContextMenu.call(this, menu)
}

const later = Number(process.env.HOMING_TEST_LATER_MS ?? 0)
if (later) {
  const { now } = Date
  Date.now = () => now() + later
}
