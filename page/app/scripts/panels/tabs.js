// The tabs of the side panel.

import { button, find } from "../ui/dom.js";

/** @import { Session } from "../state/session.js" */
/** @import { Tab } from "../state/state.js" */

/** @type {Tab[]} */
const TABS = ["analyse", "play", "review", "puzzles", "edit"];

/**
 * @param {Session} session
 * @param {(tab: Tab) => void} select
 */
export function showTabs(session, select) {
  TABS.forEach((tab, i) => {
    button(`${tab}-tab`, () => select(tab)).addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || event.altKey) return;
      const next = TABS[(i + step + TABS.length) % TABS.length];
      find(`${next}-tab`, HTMLElement).focus({ preventScroll: true });
      select(next);
      event.preventDefault();
    });
  });
  session.watch(
    () => [session.state.tab],
    () => {
      const current = session.state.tab;
      const losesFocus = document.activeElement?.closest(`[role=tabpanel]:not(#${current})`);
      for (const tab of TABS) {
        const element = find(`${tab}-tab`, HTMLElement);
        element.setAttribute("aria-selected", String(tab === current));
        element.tabIndex = tab === current ? 0 : -1;
        find(tab, HTMLElement).hidden = tab !== current;
      }
      find("main", HTMLElement).dataset.tab = current;
      if (losesFocus) find("board", SVGSVGElement).focus({ preventScroll: true });
    },
  );
}
