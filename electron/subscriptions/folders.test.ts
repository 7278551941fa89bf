import { describe, expect } from 'vitest'
import { test } from '../testing/engine-test'

/** Returns the id of the folder at `path`, creating any folder that is missing. */
async function folderAt(rig, path: string): Promise<number> {
  let parentId = null
  for (const name of path.split('/')) {
    const found = (await rig.reader.listFolders()).find((each) => each.name === name && each.parentId === parentId)
    parentId = (found ?? (await rig.reader.createFolder({ name, parentId }))).id
  }
  return parentId
}

async function paths(rig): Promise<string[]> {
  const folders = await rig.reader.listFolders()
  const pathOf = ({ name, parentId }) =>
    parentId === null ? name : `${pathOf(folders.find(({ id }) => id === parentId))}/${name}`
  return folders.map(pathOf).toSorted()
}

describe('moving several items', () => {
  test('changes nothing when one folder’s name is already taken there', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const folderIds = [await folderAt(rig, 'Art'), await folderAt(rig, 'News')]
    await folderAt(rig, 'Old/News')
    const before = await paths(rig)
    const moving = rig.reader.moveItems({ feedIds: [feedId], folderIds, folderId: await folderAt(rig, 'Old') })
    await expect(moving).rejects.toThrow(/already a folder called “News”/)
    await rig.restart()
    expect([await paths(rig), (await rig.feed(feedId)).folderId]).toEqual([before, null])
  })

  test('makes no folder when two of them clash with each other', async ({ rig }) => {
    const folderIds = [await folderAt(rig, 'A/News'), await folderAt(rig, 'B/News')]
    const moving = rig.reader.moveItems({ feedIds: [], folderIds, folderId: null, newPath: ['All'] })
    await expect(moving).rejects.toThrow(/already/)
    expect(await paths(rig)).toEqual(['A', 'A/News', 'B', 'B/News'])
  })

  test('creates the folders of a new path, which Undo removes', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const folderIds = [await folderAt(rig, 'Old/Jazz')]
    await folderAt(rig, 'Culture')
    const newPath = ['Culture', 'Music', 'Live']
    const undo = await rig.reader.moveItems({ feedIds: [feedId], folderIds, folderId: null, newPath })
    expect(await paths(rig)).toContain('Culture/Music/Live/Jazz')
    expect((await rig.feed(feedId)).folderId).toBe(await folderAt(rig, 'Culture/Music/Live'))
    await rig.reader.undo(undo)
    expect([await paths(rig), (await rig.feed(feedId)).folderId]).toEqual([['Culture', 'Old', 'Old/Jazz'], null])
  })

  test('is undone under another name when the old one has been taken since', async ({ rig }) => {
    const folderIds = [await folderAt(rig, 'News')]
    const undo = await rig.reader.moveItems({ feedIds: [], folderIds, folderId: await folderAt(rig, 'Old') })
    await folderAt(rig, 'News')
    await rig.reader.undo(undo)
    expect(await paths(rig)).toEqual(['News', 'News (2)', 'Old'])
  })
})

describe('deleting a folder', () => {
  test('adds a number to a subfolder whose name is taken in the parent, until Undo', async ({ rig }) => {
    for (const path of ['News', 'Old/News', 'Old/Old']) await folderAt(rig, path)
    const undo = await rig.reader.deleteFolder({ id: await folderAt(rig, 'Old') })
    expect(await paths(rig)).toEqual(['News', 'News (2)', 'Old'])
    await rig.reader.undo(undo)
    expect(await paths(rig)).toEqual(['News', 'Old', 'Old/News', 'Old/Old'])
  })

  test('is undone under another name when a new folder has taken its own', async ({ rig }) => {
    const undo = await rig.reader.deleteFolder({ id: await folderAt(rig, 'News') })
    await folderAt(rig, 'News')
    await rig.reader.undo(undo)
    expect(await paths(rig)).toEqual(['News', 'News (2)'])
  })
})
