// The menu of games: those that are solved, and the presets that are not.

import { api } from "../requests/api.js";
import { Game } from "../state/game.js";
import { find, html } from "../ui/dom.js";
import { title } from "../ui/rule-words.js";
import { RulesForm } from "./rules-form.js";

/** @import { Catalogue } from "../state/catalogue.js" */
/** @import { Session } from "../state/session.js" */

/**
 * @param {Session} session
 * @param {Catalogue} catalogue
 */
export function showRulesMenu(session, catalogue) {
  const menu = find("rules", HTMLSelectElement);
  const known = session.query(api.rules);
  known.want({ rules: "" });

  /** @type {(rules: string) => void} */
  const choose = (rules) => {
    if (rules !== session.state.game.rules) session.store.update({ game: new Game({ rules }), engine: null });
  };
  new RulesForm(session, catalogue, choose);

  // After a choice by pointer the arrow keys are meant for the game, and would change the rules again.
  let byPointer = false;
  menu.addEventListener("pointerdown", () => (byPointer = true));
  menu.addEventListener("keydown", () => (byPointer = false));
  menu.addEventListener("change", () => {
    choose(menu.value);
    if (byPointer) find("board", SVGSVGElement).focus({ preventScroll: true });
  });

  /** @returns {[string, string[]][]} */
  const groups = () => {
    const listed = [...(catalogue.games ?? []), ...(known.answer?.presets ?? []), session.state.game];
    const all = [...new Set(listed.map(({ rules }) => rules))];
    if (!catalogue.games) return [["Games", all]];
    return [
      ["Solved", all.filter((rules) => catalogue.isSolved(rules))],
      ["Not solved yet", all.filter((rules) => !catalogue.isSolved(rules))],
    ];
  };
  session.watch(
    () => [JSON.stringify(groups())],
    () => menu.replaceChildren(...groups().flatMap(([label, games]) => group(label, games))),
  );
  session.listen(() => {
    const { rules } = session.state.game;
    if (menu.value !== rules) menu.value = rules;
    menu.title = title(rules);
    document.title = `${title(rules)} – morris`;
  });
}

/** @type {(label: string, games: string[]) => HTMLElement[]} */
function group(label, games) {
  const options = games.map((rules) => html("option", { value: rules }, title(rules)));
  return games.length > 0 ? [html("optgroup", { label }, ...options)] : [];
}
