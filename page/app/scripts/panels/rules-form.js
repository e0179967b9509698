// The form with every option of the rules. It spells what is chosen, and the back end says which game that is.

import { api } from "../requests/api.js";
import { button, find, html } from "../ui/dom.js";
import { OPTIONS, title } from "../ui/rule-words.js";
import { showTrouble } from "./trouble.js";

/** @import { Rules } from "morris-wasm/answers" */
/** @import { Catalogue } from "../state/catalogue.js" */
/** @import { Session } from "../state/session.js" */

export class RulesForm {
  #dialog = find("rules-dialog", HTMLDialogElement);
  #preset = find("preset", HTMLSelectElement);
  #fields = Object.entries(OPTIONS).map(([name, { choices }]) => field(name, choices));
  /** @type {string | null} the rules in the form, or null while it is closed */
  #text = null;
  /** Whether the fields are to be filled from the answer, as the text did not come from them. */
  #filling = false;
  /** Whether the rules are to be used as soon as the answer has come. */
  #submitted = false;

  /**
   * @param {Session} session
   * @param {Catalogue} catalogue
   * @param {(rules: string) => void} choose
   */
  constructor(session, catalogue, choose) {
    const reading = session.query(api.rules);
    const options = find("options", HTMLElement);
    options.append(...this.#fields.map((one) => html("label", { class: "field" }, OPTIONS[one.name].label, one)));

    /** @type {(text: string | null, filling: boolean) => void} */
    const read = (text, filling) => {
      this.#text = text;
      this.#filling = filling;
      session.changed();
    };
    button("open-rules", () => {
      this.#dialog.showModal();
      read(session.state.game.rules, true);
    });
    button("cancel-rules", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => read(null, false));
    this.#preset.addEventListener("change", () => read(this.#preset.value, true));
    options.addEventListener("input", () => read(this.#spelt(), false));
    find("rules-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submitted = true;
      session.changed();
    });

    session.listen(() => {
      reading.want(this.#text === null ? null : { rules: this.#text });
      if (this.#filling && reading.answer) this.#fill(reading.answer);
      options.inert = this.#filling;
      if (reading.waiting()) return;
      const rules = reading.answer?.rules;
      const solved = rules && catalogue.isSolved(rules) ? "solved" : "not solved yet";
      find("rules-status", HTMLElement).textContent = rules ? `${rules} is ${solved}.` : "";
      if (this.#submitted && rules) {
        this.#dialog.close();
        choose(rules);
      }
      this.#submitted = false;
    });
    const unsolved = () => reading.answer && !catalogue.isSolved(reading.answer.rules);
    const failure = () => (unsolved() ? { kind: "missing", message: "There are no tables for it." } : reading.failure);
    showTrouble(session, "rules-failure", failure, () => reading.answer?.rules ?? "");
  }

  /** @param {Rules} answer */
  #fill({ rules, options, presets }) {
    this.#filling = false;
    this.#preset.replaceChildren(
      ...presets.map((preset) => html("option", { value: preset.rules }, title(preset.rules))),
    );
    this.#preset.value = rules.split(",")[0];
    for (const one of this.#fields) one.value = options[one.name];
  }

  /** @returns {string} */
  #spelt() {
    return [this.#preset.value, ...this.#fields.map(({ name, value }) => `${name}=${value}`)].join();
  }
}

/**
 * @param {string} name
 * @param {Record<string, string> | undefined} choices
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function field(name, choices) {
  if (!choices) return html("input", { name, type: "text", autocomplete: "off" });
  return html("select", { name }, ...Object.entries(choices).map(([value, words]) => html("option", { value }, words)));
}
