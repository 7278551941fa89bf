import './ui/styles/theme.css'
import './ui/styles/base.css'
import './ui/controls/buttons.css'
import './ui/controls/fields.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/App'
import { Crash, ErrorBoundary } from './app/ErrorBoundary'
import { start } from './app/start'

const root = createRoot(document.getElementById('root') ?? document.body)

function draw(): void {
  root.render(
    <ErrorBoundary>
      <App />
    </ErrorBoundary>,
  )
}

// The window is drawn once the messages of its language have come.
start(draw).catch((error: unknown) => root.render(<Crash error={error} />))
