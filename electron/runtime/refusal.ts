import { messageOf } from '../../shared/message-of'
import { say, type Words } from '../../shared/translate'

/** An expected failure, whose message is written for the user. Any other error is a fault, and is logged. */
export class Refusal extends Error {
  /** Pass a `Message` if the refusal is stored or thrown in a worker, so that it can be translated when it is shown. */
  constructor(
    readonly words: Words,
    options?: ErrorOptions,
  ) {
    super(say(words), options)
  }
}

export const wordsOf = (error: unknown): Words => (error instanceof Refusal ? error.words : messageOf(error))
