// Why a request has no answer.

export class Failure extends Error {
  /**
   * @param {string} kind as in the API's errors
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * An answer, or the reason why there is none. Anything but a failed request is a bug, and is thrown on.
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | Failure>}
 */
export function attempt(answer) {
  return answer.catch((error) => (error instanceof Failure ? error : Promise.reject(error)));
}
