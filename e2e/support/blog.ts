import { homepage, type Post, rss, samplePosts } from './samples'
import type { Web } from './web'

export interface Blog {
  title: string
  home: string
  feedUrl: string
  /** Newest first. */
  posts: Post[]
  /** Adds a post, dated now unless it says otherwise. */
  publish(post: Partial<Post> & { title: string }): void
  /** The old address answers 404 from now on, and the homepage lists the new one. */
  moveFeed(to: string): void
}

export interface BlogOptions {
  host?: string
  title?: string
  /** The posts, or how many to make up: "Note 1" and so on, five unless given. */
  posts?: Post[] | number
  topic?: string
}

/** Puts a homepage and its RSS feed on the web. */
export function serveBlog(web: Web, options: BlogOptions = {}): Blog {
  const { host = 'harbour.example', title = 'Harbour Log', posts = 5, topic } = options
  const home = `http://${host}/`
  const serve = (): void => web.serve({ [home]: () => homepage(blog.feedUrl), [blog.feedUrl]: () => rss(blog) })
  const blog: Blog = {
    title,
    home,
    feedUrl: `${home}feed.xml`,
    posts: typeof posts === 'number' ? samplePosts(home, posts, topic) : posts,
    publish(post) {
      blog.posts = [{ ...samplePosts(home, 1, post.title, Date.now())[0]!, ...post }, ...blog.posts]
    },
    moveFeed(to) {
      web.remove(blog.feedUrl)
      blog.feedUrl = to
      serve()
    },
  }
  serve()
  return blog
}
