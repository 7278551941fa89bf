// Loaded into the app that is being timed. It says when a frame that shows a subscription has been drawn.
const { app } = require('electron')

const shown = `new Promise((resolve) => {
  const check = () => {
    const found = [...document.querySelectorAll('[role=treeitem], body > p')].some((row) => /Blog \\d/.test(row.textContent))
    if (found) requestAnimationFrame(() => setTimeout(resolve))
    return found
  }
  if (check()) return
  const observer = new MutationObserver(() => check() && observer.disconnect())
  observer.observe(document.body, { childList: true, subtree: true })
})`

app.on('web-contents-created', (_, contents) => {
  contents.once('dom-ready', () => void contents.mainFrame.executeJavaScript(shown).then(() => console.log('SHOWN')))
})
