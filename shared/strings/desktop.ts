const count = (amount: number): string => amount.toLocaleString()

/** What the main process says: native menus and dialogs, notifications, the tray and the command line. */
export const desktopStrings = {
  appName: 'Homing',
  tagline: 'A feed reader that does not lose a blog',

  usage: `Usage: homing [options] [ADDRESS | FILE.opml]...

Homing is a feed reader that does not lose a blog. Given a blog's address, a
feed: link or an OPML file, it asks in its window whether to subscribe.

Options:
  --user-data-dir=FOLDER  Use the profile in FOLDER
  -h, --help              Print this help
  -v, --version           Print the version`,

  showWindow: 'Show Homing',
  quit: 'Quit Homing',
  cancel: 'Cancel',
  unread: (amount: number) => `${count(amount)} unread`,
  trayTip: (unread: number) => (unread > 0 ? `Homing: ${count(unread)} unread` : 'Homing'),

  newArticles: (amount: number) => `${count(amount)} new articles`,
  newArticlesIn: (amount: number, feed: string) => `${count(amount)} new articles in ${feed}`,
  andMore: (amount: number) => `and ${count(amount)} more`,

  opmlFiles: 'OPML files',
  backupFiles: 'Homing backups',
  allFiles: 'All files',
  opmlName: 'Homing subscriptions',
  backupName: (day: string) => `Homing ${day}`,
  restoreQuestion: 'Replace your library with this backup?',
  restoreDetail: (file: string) =>
    `Your subscriptions, articles and settings become those in “${file}”. The present library is kept aside in your profile folder.`,
  restore: 'Restore',

  cannotOpenLibrary: 'Homing cannot open your library',
  cannotOpenFile: 'Homing cannot open that file',
  windowKeepsFailing: 'Homing’s window keeps stopping',
  windowKeepsFailingDetail: 'Your library is safe.',
  tryAgain: 'Try again',
  seeLog: (path: string) => `Something went wrong that Homing did not expect. The details are in ${path}.`,
  fault: 'Something went wrong that Homing did not expect. Help › Open log has the details.',
  closing: 'Homing is closing.',
  badRequest: (call: string, problem: string) => `The request to ${call} is not valid. ${problem}`,
  linkNotOpened: 'Homing opens only web and email links.',
  noBrowser: 'The system has no program that opens this link. Copy the link instead.',
  logNotOpened: (path: string) => `The system has no program that opens the log. It is at ${path}.`,
  fileTooLarge: (file: string, megabytes: number) =>
    `“${file}” is larger than ${megabytes} MB, the limit for an OPML file.`,
  fileNotRead: (file: string) => `“${file}” could not be read. Check that it is still there, and that you may open it.`,
  fileNotWritten: (file: string) =>
    `“${file}” could not be saved. Check that the disk has room, or choose another folder.`,
}
