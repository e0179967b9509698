// One instance of the WebAssembly module, and the messages that it takes. `src/message.rs` describes them.

import { MorrisError } from "./error.js";

/** @import { Kind } from "./error.js" */
/** @import { Range, Tables } from "./tables.js" */

/** @typedef {{ answer?: any, error?: { kind: Kind, message: string }, wanted?: Range[] }} Reply */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} input
 * @property {(jsonLength: number) => number} answer
 * @property {() => number} output
 */

export class Instance {
  #exports;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Tables} tables
   * @returns {Promise<Instance>} one that reads from the tables by itself, where they can be read at once
   */
  static async of(module, tables) {
    /** @type {(name: number, nameLength: number, offset: number, target: number, length: number) => boolean} */
    const readNow = (name, nameLength, offset, target, length) => {
      const file = new TextDecoder().decode(instance.#bytesAt(name).subarray(0, nameLength));
      return tables.readNow?.(file, offset, instance.#bytesAt(target).subarray(0, length)) ?? false;
    };
    const host = { read_now: readNow, milliseconds: () => performance.now() };
    const instance = new Instance(await WebAssembly.instantiate(module, { host }));
    return instance;
  }

  /** @returns {number} the bytes of memory that it has taken */
  size() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * @param {object} message
   * @param {Uint8Array} payload
   * @returns {Reply} one without an error
   * @throws {MorrisError} if its kind is `internal`, the instance must not be used again
   */
  send(message, payload = new Uint8Array()) {
    const reply = this.#exchange(new TextEncoder().encode(JSON.stringify(message)), payload);
    if (reply.error) throw new MorrisError(reply.error.kind, reply.error.message);
    return reply;
  }

  /** @type {(json: Uint8Array, payload: Uint8Array) => Reply} */
  #exchange(json, payload) {
    const { input, answer, output } = this.#exports;
    try {
      const room = this.#bytesAt(input(json.length + payload.length));
      room.set(json);
      room.set(payload, json.length);
      const length = answer(json.length);
      return JSON.parse(new TextDecoder().decode(this.#bytesAt(output()).subarray(0, length)));
    } catch (cause) {
      throw new MorrisError("internal", `the WebAssembly module has failed, perhaps for want of memory`, { cause });
    }
  }

  /**
   * @param {number} address as the module returns it, which is with a sign
   * @returns {Uint8Array} a view that holds until the memory grows
   */
  #bytesAt(address) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0);
  }
}
