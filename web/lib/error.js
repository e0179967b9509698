// Why a request has no answer.

/**
 * The kinds of the command's errors, and two more: `host` for a site of release 0.1 on a host without ranges,
 * and `internal` for a fault in this package.
 * After `io` and `damaged`, the same request may well succeed if it is made again.
 * @typedef {"input" | "missing" | "damaged" | "io" | "host" | "internal"} Kind
 */

export class MorrisError extends Error {
  name = "MorrisError";

  /**
   * @param {Kind} kind
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(kind, message, options) {
    super(message, options);
    this.kind = kind;
  }
}
