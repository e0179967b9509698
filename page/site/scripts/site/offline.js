// The offer to keep the site for use offline. It is made where the tables are in the tiny form.
// A copy of an earlier version is brought up to date unasked.

import { find, html } from "../ui/dom.js";
import { toast } from "../ui/notice.js";
import { ownContents, ROOT } from "./contents.js";
import { canKeep, hasEarlierCopy, keep, keptContents, remove, removeUnfinished } from "./copy.js";

/** @import { Contents } from "./contents.js" */

/** @param {() => void} changed is told when a copy has been made or removed */
export async function showOffline(changed) {
  if (!canKeep() || !navigator.serviceWorker) return;
  const words = html("span", { role: "status" });
  const action = /** @type {HTMLButtonElement} */ (html("button", { type: "button", class: "link" }));
  const offer = html("p", { id: "offline", class: "note" }, words, " ", action);

  /** @type {(text: string, label: string, work: () => Promise<void>) => void} */
  const show = (text, label, work) => {
    words.textContent = text;
    action.textContent = label;
    action.hidden = false;
    action.onclick = async () => {
      action.hidden = true;
      await work().then(changed, (error) => toast(`That has failed, and can be tried again: ${error.message}`));
      await refresh();
    };
    find("side", HTMLElement).append(offer);
  };

  /** @type {Contents | null} a failure to read them is shown by the board, which needs them too */
  const contents = (await keptContents()) ?? (await ownContents().catch(() => null));
  const isTiny = contents?.games[0].compression === "tiny";
  const refresh = async () => {
    if (await keptContents()) {
      show("This browser keeps the page and its tables for use offline.", "Remove them", removeAll);
    } else if (await hasEarlierCopy()) {
      show("An earlier version of the page and its tables is kept for use offline.", "Remove them", removeAll);
    } else if (contents && isTiny) {
      const megabytes = Math.ceil(sizeOf(contents) / 1e6);
      show(`The page and its tables take ${megabytes} MB.`, "Keep them for use offline", () =>
        keepAll(contents, words),
      );
    } else {
      offer.remove();
    }
  };
  await removeUnfinished();
  await refresh();
  if (contents && isTiny && (await hasEarlierCopy())) {
    action.hidden = true;
    await keepAll(contents, words).then(changed, (error) => toast(`The copy is not up to date yet: ${error.message}`));
    await refresh();
  }
}

/** @type {(contents: Contents) => number} */
const sizeOf = ({ page, tables }) => Object.values({ ...page, ...tables }).reduce((sum, size) => sum + size, 0);

/**
 * @param {Contents} contents
 * @param {HTMLElement} words
 */
async function keepAll(contents, words) {
  await startServiceWorker();
  const total = sizeOf(contents);
  let done = 0;
  await keep(contents, (bytes) => {
    done += bytes;
    words.textContent = `Fetching: ${Math.floor((100 * done) / total)}%`;
  });
}

/** Waits until this site's service worker has taken over. Only then may the copy of an earlier site be removed. */
async function startServiceWorker() {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
  if (registration.active) await registration.update();
  const newest = registration.installing ?? registration.waiting ?? registration.active;
  while (newest?.state !== "activated") {
    if (!newest || newest.state === "redundant") throw new Error("the browser has not started the service worker");
    await new Promise((resolve) => newest.addEventListener("statechange", resolve, { once: true }));
  }
}

async function removeAll() {
  await remove();
  await (await navigator.serviceWorker.getRegistration(ROOT))?.unregister();
}
