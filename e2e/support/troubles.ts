import { DAY } from '../../shared/time'
import type { App } from './app'
import { type Blog, serveBlog } from './blog'
import { samplePosts } from './samples'
import { status, type Web } from './web'

/** Subscribes to a blog, whose feed then moves to /atom.xml with the same posts. */
export async function movedBlog(app: App, web: Web, host = 'harbour.example', title = 'Harbour Log'): Promise<Blog> {
  const blog = serveBlog(web, { host, title })
  const feedId = await app.subscribe(blog.home)
  blog.moveFeed(`${blog.home}atom.xml`)
  await app.reader.refresh({ feedId })
  return blog
}

/** Subscribes to "Tide Tables", whose feed is then replaced by one that shares no post with it. */
export async function replacedBlog(app: App, web: Web, host = 'tides.example'): Promise<Blog> {
  const blog = serveBlog(web, { host, title: 'Tide Tables', topic: 'Tide' })
  const feedId = await app.subscribe(blog.home)
  blog.title = 'Shore Recipes'
  blog.posts = samplePosts(blog.home, 3, 'Recipe', Date.now() - 9 * DAY)
  blog.moveFeed(`${blog.home}recipes.xml`)
  await app.reader.refresh({ feedId })
  return blog
}

/** Subscribes to "Lighthouse Diary", whose feed then answers 410, with no replacement. */
export async function brokenBlog(app: App, web: Web): Promise<Blog> {
  const blog = serveBlog(web, { host: 'lighthouse.example', title: 'Lighthouse Diary', topic: 'Lamp' })
  const feedId = await app.subscribe(blog.home)
  web.serve({ [blog.feedUrl]: status(410) })
  await app.reader.refresh({ feedId })
  return blog
}
