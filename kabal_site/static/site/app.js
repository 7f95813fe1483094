/** What a page does for use with no network, once it has nothing better to do. */
import { sync } from "../games/offline/sync.js";
import { sendWaiting } from "./outbox.js";

/** Plain HTTP has no service workers, and a browser may refuse one. The site then simply needs the network. */
async function install() {
  const workers = navigator.serviceWorker;
  await workers.register(`/service-worker.${document.documentElement.lang}.js`);
  const { active, waiting } = await workers.ready;
  (waiting ?? active)?.postMessage("A page is open.");
  document.getElementById("works-offline")?.removeAttribute("hidden");
  // Some browsers ask the player, which would be rude of a site that is only visited.
  if (matchMedia("(display-mode: standalone)").matches) await navigator.storage.persist();
}

export const catchUp = () => Promise.allSettled([install(), sendWaiting(), sync()]);
