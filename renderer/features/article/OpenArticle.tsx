// The parts of the article pane that stay out of the first bundle. Each remounts when another article opens.
import type { ReactNode } from 'react'
import type { Article } from '../../../shared/model'
import { ArticleView } from './ArticleView'
import { FindBar } from './find/FindBar'

interface Props {
  article: Article | null
}

export const OpenArticle = ({ article }: Props): ReactNode =>
  article && <ArticleView key={article.id} article={article} />

export const OpenFindBar = ({ article }: Props): ReactNode => article && <FindBar key={article.id} article={article} />
