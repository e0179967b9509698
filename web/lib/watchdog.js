// Telling a host that hangs from one that is slow.

/** A host that has sent nothing for so long is taken to hang. */
export const SILENCE_MILLISECONDS = 30_000;

/**
 * Aborts the downloads from one host once none of them gets any bytes. On a slow line a download may wait long behind
 * the others, so none has a time limit of its own.
 */
export class Watchdog {
  /** @type {Set<AbortController>} */
  #downloads = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @returns {AbortController} for a new download, which must be released when it ends */
  watch() {
    const controller = new AbortController();
    this.#downloads.add(controller);
    if (this.#downloads.size === 1) this.restart();
    return controller;
  }

  /** To be called whenever the host has sent something. */
  restart() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#abortAll(), SILENCE_MILLISECONDS);
  }

  /** @param {AbortController} controller */
  release(controller) {
    this.#downloads.delete(controller);
    if (this.#downloads.size === 0) clearTimeout(this.#timer);
  }

  #abortAll() {
    for (const controller of this.#downloads) controller.abort();
    this.#downloads.clear();
  }
}
