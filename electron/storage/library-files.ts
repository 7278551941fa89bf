import { join } from 'node:path'

export const ARCHIVE_FILE = 'archive.sqlite'
export const MEDIA_FOLDER = 'media'

export const archivePath = (directory: string): string => join(directory, ARCHIVE_FILE)
export const mediaFolder = (directory: string): string => join(directory, MEDIA_FOLDER)
export const exportsFolder = (directory: string): string => join(directory, 'exports')
