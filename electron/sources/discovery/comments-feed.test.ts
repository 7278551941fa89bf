import { expect, it } from 'vitest'
import { isCommentsFeed } from './comments-feed'

it.each(['/comments/feed/', '/?feed=comments-rss2', '/feeds/123/comments/default', '/comments.xml'])(
  'recognises %s as a comments feed by its address',
  (path) => {
    expect(isCommentsFeed({ url: `https://quay.example${path}`, title: '' })).toBe(true)
  },
)

it.each([
  'Comments for Quay',
  'Comments on: Low tide',
  'Quay » Comments Feed',
  'Quay » Low tide Comments Feed',
  'Quay - Recent Comments',
  'Kommentare zu: Ebbe',
  'Quay » Kommentar-Feed',
  'Commentaires pour Quay',
  'Quay » Flux des commentaires',
  'Quay » Feed de los comentarios',
  'Комментарии: Отлив',
  'Quay » コメントフィード',
])('recognises %s as a comments feed by its title', (title) =>
  expect(isCommentsFeed({ url: 'https://quay.example/c', title })).toBe(true),
)

it.each([
  'Comments on Law',
  'No Comment',
  'No Comments',
  'Comments on Law » Feed',
  'No Comment » Feed',
  'No Comment RSS',
  'Commentary',
  'Comment is free',
])('does not mistake the blog %s for a comments feed', (title) =>
  expect(isCommentsFeed({ url: 'https://comments.example/feed', title })).toBe(false),
)

it('does not mistake a category or an opinion section for a comments feed', () => {
  expect(isCommentsFeed({ url: 'https://quay.example/category/comments/feed/', title: '' })).toBe(false)
  expect(isCommentsFeed({ url: 'https://paper.example/comment/rss', title: 'Comment' })).toBe(false)
})
