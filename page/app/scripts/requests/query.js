// An answer that follows a changing question.

import { attempt, Failure } from "./failure.js";

/** An answer that takes longer than this is one that the user would notice waiting for. */
const PATIENCE_MILLISECONDS = 120;
/** The waits before the second try of a request that could not be made, the third, and so on. */
const RETRY_MILLISECONDS = [500, 1000, 2000, 4000];

/**
 * Its owner says what it wants to know, as often as it likes. What a query holds is always about the latest question:
 * an earlier request is called off, and can never be mistaken for it.
 * @template Question, Answer
 */
export class Query {
  /** @type {Answer | null} */
  answer = null;
  /** @type {Failure | null} */
  failure = null;
  /** Whether the question has been open for a noticeable time. */
  overdue = false;

  /** @type {Question | null} */
  #question = null;
  /** @type {AbortController | null} of the request that is on its way */
  #request = null;
  #timer = 0;
  #retries = 0;
  #ask;
  #changed;

  /**
   * @param {(question: Question, signal: AbortSignal) => Promise<Answer>} ask
   * @param {() => void} changed
   */
  constructor(ask, changed) {
    this.#ask = ask;
    this.#changed = changed;
  }

  /** @param {Question | null} question plain data, or null to ask nothing */
  want(question) {
    if (JSON.stringify(question) === JSON.stringify(this.#question)) return;
    this.#request?.abort();
    this.#request = null;
    clearTimeout(this.#timer);
    this.#question = question;
    this.answer = null;
    this.failure = null;
    this.overdue = false;
    this.#retries = 0;
    this.again();
  }

  /** @returns {boolean} whether there is a question, and neither an answer nor a failure yet */
  waiting() {
    return this.#question !== null && this.answer === null && this.failure === null;
  }

  /** Asks once more, unless it is asking already. What is known stays until the reply has come. */
  async again() {
    if (this.#question === null || this.#request) return;
    const request = new AbortController();
    this.#request = request;
    this.#after(PATIENCE_MILLISECONDS, () => {
      this.overdue = true;
      this.#changed();
    });
    const reply = await attempt(this.#ask(this.#question, request.signal));
    if (request.signal.aborted) return;
    this.#request = null;
    clearTimeout(this.#timer);
    this.answer = reply instanceof Failure ? null : reply;
    this.failure = reply instanceof Failure ? reply : null;
    if (!this.failure) this.#retries = 0;
    if (this.failure?.kind === "io") this.#after(retryDelay(this.#retries++), () => this.again());
    this.#changed();
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action takes the place of the one that was waiting
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}

/** @type {(retries: number) => number} */
const retryDelay = (retries) => RETRY_MILLISECONDS[Math.min(retries, RETRY_MILLISECONDS.length - 1)];

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * For dear questions, which should not be asked of positions that the user only passes through.
 * @template Question, Answer
 * @param {number} milliseconds how long a question has to stand
 * @param {(question: Question, signal: AbortSignal) => Promise<Answer>} ask
 * @returns {(question: Question, signal: AbortSignal) => Promise<Answer>}
 */
export function settled(milliseconds, ask) {
  return async (question, signal) => {
    await pause(milliseconds);
    if (signal.aborted) throw new Failure("io", "The request was called off.");
    return ask(question, signal);
  };
}
