// A box that tells why something has no answer, and what would help.

import { api } from "../requests/api.js";
import { find, html } from "../ui/dom.js";
import { item } from "../ui/list.js";
import { command, withCommands } from "../ui/notice.js";
import { capital } from "../ui/words.js";

/** @import { Plan } from "../requests/api.js" */
/** @import { Session } from "../state/session.js" */

/** @typedef {{ kind: string, message: string }} Cause */

/**
 * Keeps a box up with a failure. For missing tables it has the one command that makes all that the page needs.
 * @param {Session} session
 * @param {string} id of the box
 * @param {() => Cause | null | undefined} failure
 * @param {() => string} rules those that it is about
 */
export function showTrouble(session, id, failure, rules = () => session.state.game.rules) {
  const element = find(id, HTMLElement);
  const plan = session.query(api.plan);
  session.listen(() => plan.want(failure()?.kind === "missing" ? { rules: rules() } : null));

  /** @type {(cause: Cause) => (Node | string)[]} */
  const content = ({ kind, message }) => {
    if (plan.answer) return remedy(plan.answer);
    if (plan.waiting()) return ["Some tables are missing."];
    if (kind === "input" || kind === "missing") return withCommands(message);
    return [...withCommands(message), item({}, () => session.refresh(), "Try again")];
  };
  session.watch(
    () => [failure()?.message, plan.answer, plan.waiting()],
    () => {
      const cause = failure();
      element.classList.toggle("mild", cause?.kind === "missing");
      element.replaceChildren(...(cause ? content(cause) : []));
    },
  );
}

/**
 * @param {Plan} plan
 * @returns {(Node | string)[]}
 */
function remedy(plan) {
  const outlook = plan.refusal ? `${capital(plan.refusal)}.` : "The page notices when it is done.";
  return ["This command makes the tables:", command(plan.command), html("p", {}, `It takes ${plan.cost}. ${outlook}`)];
}
