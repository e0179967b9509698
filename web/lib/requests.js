// Making a request until the module has all the bytes that it needs.

import { MorrisError } from "./error.js";
import { Instance } from "./instance.js";

/** @import { Range, Tables } from "./tables.js" */

/** An instance keeps all that it is given. Past this size it is replaced, once no request is open. */
const MOST_BYTES = 512 << 20;

export class Requests {
  #module;
  #tables;
  #rules;
  /** @type {Promise<Instance> | null} */
  #instance = null;
  /** @type {Map<string, Promise<void>>} the reads that are on their way, which requests share */
  #reads = new Map();
  #open = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Tables} tables
   * @param {string} rules
   */
  constructor(module, tables, rules) {
    this.#module = module;
    this.#tables = tables;
    this.#rules = rules;
  }

  /**
   * @param {string} route
   * @param {string} query
   * @param {string} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async make(route, query, body, signal) {
    const ask = { route, query, seed: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) };
    const payload = new TextEncoder().encode(body);
    this.#open++;
    try {
      for (;;) {
        const instance = await this.#current();
        signal?.throwIfAborted();
        const { answer, wanted } = instance.send({ ask }, payload);
        if (wanted) {
          await this.#supplyAll(wanted);
          continue;
        }
        const hasDamagedPart = Array.isArray(answer) && answer.some((part) => part.error?.kind === "damaged");
        if (hasDamagedPart || (this.#open === 1 && instance.size() > MOST_BYTES)) this.#instance = null;
        return answer;
      }
    } catch (error) {
      // The damage may have been done on the way, so the next request reads everything anew.
      if (error instanceof MorrisError && ["damaged", "internal"].includes(error.kind)) this.#instance = null;
      throw error;
    } finally {
      this.#open--;
    }
  }

  /** @returns {Promise<Instance>} */
  #current() {
    return (this.#instance ??= Instance.of(this.#module, this.#tables).then((instance) => {
      instance.send({ open: { files: this.#tables.files, rules: this.#rules, probes: this.#tables.probes } });
      return instance;
    }));
  }

  /** @param {Range[]} ranges */
  async #supplyAll(ranges) {
    await Promise.all(ranges.map((range) => this.#supplyOnce(range)));
  }

  /** @type {(range: Range) => Promise<void>} */
  #supplyOnce(range) {
    const key = JSON.stringify(range);
    const read = this.#reads.get(key) ?? this.#supply(range).finally(() => this.#reads.delete(key));
    this.#reads.set(key, read);
    return read;
  }

  /** @param {Range} range */
  async #supply(range) {
    const { offset, bytes } = await this.#tables.read(range);
    if (!(offset <= range.offset && range.offset + range.length <= offset + bytes.length)) {
      throw new MorrisError("io", `what was read of ${range.name} lacks bytes that were asked for`);
    }
    (await this.#current()).send({ supply: { name: range.name, offset } }, bytes);
  }
}
