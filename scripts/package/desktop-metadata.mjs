// What a Linux desktop reads about the app: its menu entry, and the AppStream metadata that software centres show.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readJson, root } from '../setup/run.mjs'

export const APP_ID = 'app.homing.reader'

const MEDIA_TYPES = ['x-scheme-handler/feed', 'x-scheme-handler/homing-save', 'text/x-opml+xml', 'text/x-opml']

/** The `entry.*` messages of each catalogue, English first. */
export function entryTexts(folder = join(root, 'shared', 'messages')) {
  const languages = readdirSync(folder).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? [])
  return ['en', ...languages.filter((language) => language !== 'en')].map((language) => ({
    language,
    messages: readJson(join(folder, `${language}.json`)),
  }))
}

/** Desktops use POSIX locale names. English is the default text, and so has no locale. */
const localeOf = (language) => (language === 'en' ? null : (POSIX_LOCALES[language] ?? language.replace('-', '_')))
const POSIX_LOCALES = { 'zh-Hans': 'zh_CN', 'zh-Hant': 'zh_TW' }

/** These messages have no placeholder, so a doubled apostrophe is all the ICU syntax that they can hold. */
const translations = (texts, name) =>
  texts.flatMap(({ language, messages }) => {
    const text = messages[`entry.${name}`]?.replaceAll("''", "'")
    return text ? [{ locale: localeOf(language), text }] : []
  })

const wordsOf = (list) =>
  list
    .split(/[;；؛]/)
    .map((word) => word.trim())
    .filter(Boolean)

export function menuEntry(texts) {
  const escape = (text) => text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')
  const key = (name, message, write = (text) => text) =>
    translations(texts, message)
      .map(({ locale, text }) => `${name}${locale ? `[${locale}]` : ''}=${escape(write(text))}`)
      .join('\n')
  return `[Desktop Entry]
Type=Application
Name=Homing
${key('GenericName', 'genericName')}
${key('Comment', 'comment')}
${key('Keywords', 'keywords', (list) => `${wordsOf(list).join(';')};`)}
Exec=homing %U
Icon=homing
Terminal=false
Categories=Network;Feed;
MimeType=${MEDIA_TYPES.join(';')};
StartupWMClass=homing
`
}

export function metainfo(texts, version, date) {
  const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  const elements = (name, message, indent) =>
    translations(texts, message)
      .map(({ locale, text }) => `${indent}<${name}${locale ? ` xml:lang="${locale}"` : ''}>${escape(text)}</${name}>`)
      .join('\n')
  return `<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>${APP_ID}</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Homing</name>
${elements('summary', 'summary', '  ')}
  <description>
${elements('p', 'description', '    ')}
${elements('p', 'features', '    ')}
  </description>
  <launchable type="desktop-id">homing.desktop</launchable>
  <provides>
    <binary>homing</binary>
${MEDIA_TYPES.map((type) => `    <mediatype>${type}</mediatype>`).join('\n')}
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="${version}" date="${date.toISOString().slice(0, 10)}"/>
  </releases>
</component>
`
}
