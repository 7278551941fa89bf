import './styles/theme.css'
import './styles/base.css'
import './controls/buttons.css'
import './controls/fields.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/App'
import { Crash, ErrorBoundary } from './app/ErrorBoundary'
import { start } from './app/start'

const starting = start()
const root = createRoot(document.getElementById('root') ?? document.body)

starting.then(
  () =>
    root.render(
      <ErrorBoundary>
        <App />
      </ErrorBoundary>,
    ),
  (error: unknown) => root.render(<Crash error={error} />),
)
