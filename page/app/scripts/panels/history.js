// The moves played, the link to them, and the way back to what was there before.

import { linkOf } from "../state/state.js";
import { button, find, html } from "../ui/dom.js";
import { List, score } from "../ui/list.js";
import { toast } from "../ui/notice.js";

/** @import { Session } from "../state/session.js" */

/** @param {Session} session */
export function showHistory(session) {
  const list = new List(find("history", HTMLElement));
  session.watch(
    () => [session.state.game],
    () => {
      const { game } = session.state;
      /** @type {(place: number) => void} */
      const go = (place) => session.store.update({ game: game.at(place) });
      const items = score(game.all(), (ply) => game.label(ply), go);
      const current = game.atEnd() ? items.at(-1) : items[game.ply - 1];
      current?.setAttribute("aria-current", "step");
      list.fill(items.length > 0 ? items : [html("span", {}, "No moves yet.")]);
    },
  );

  const earlier = find("earlier", HTMLButtonElement);
  // A second step could lead away from the page before the first has hidden the button.
  earlier.addEventListener("click", (event) => event.detail > 1 || history.back());
  session.listen(() => (earlier.hidden = !session.store.hasEarlier()));

  button("share", async () => {
    try {
      await navigator.clipboard.writeText(new URL(linkOf(session.state), location.href).href);
      toast("Link copied.");
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      toast("The browser refuses to copy. The link is in the address bar.");
    }
  });
}
