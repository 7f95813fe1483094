/** The front page with no network. Its forms are the practice room's, but the device deals. */
import { bodyOf } from "../../site/forms.js";
import { lineIsAlive } from "../../site/line.js";
import { addressOnDevice } from "../../site/on-device.js";
import { byId, embedded, pause } from "../../site/page.js";
import { sendWaiting } from "../../site/outbox.js";
import { unsent } from "../../site/unsent.js";
import { isOwn, lastDeal } from "./saved.js";
import { sync } from "./sync.js";

const LOOK_EVERY = 3000;

const titles = embedded("game-titles");
const justPlay = byId("just-play");

/** @param {SubmitEvent} event */
function deal(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.api !== "POST /attempts") return;
  event.preventDefault();
  event.stopPropagation();
  location.assign(addressOnDevice((form.contains(justPlay) && lastDeal.get()) || bodyOf(form)));
}

// On plain HTTP the device cannot deal, and the forms ask the server as usual.
if (isSecureContext) {
  addEventListener("submit", deal, true);
  const { game, grade } = lastDeal.get() ?? {};
  const label = [titles[game], embedded("grade-titles")[grade]].filter(Boolean).join(" · ");
  if (game) justPlay.querySelector("small")?.replaceChildren(label);
}

// The service worker answers with this page for any that it cannot get.
const standsIn = !["/", "/practice", "/offline"].includes(location.pathname);
byId("needs-network").hidden = !standsIn;
byId("load-again").addEventListener("click", () => location.reload());

async function showWaitingMoves() {
  const lines = (await unsent.all()).filter(isOwn);
  byId("unsent-moves").hidden = !lines.length;
  byId("clock-runs").hidden = !lines.some(({ ranked }) => ranked);
}

/** The browser says that it is online on a line that hangs, and says nothing when that clears. */
async function watchTheLine() {
  for (let wasDown = false; ; await pause(LOOK_EVERY)) {
    if (document.hidden) continue;
    const isUp = navigator.onLine && (await lineIsAlive(LOOK_EVERY));
    byId("back-online").hidden = !isUp;
    // Only on a change, or a page that fails on a live line would be loaded for ever.
    if (isUp && wasDown) {
      if (standsIn) return location.reload();
      sync();
      await sendWaiting();
    }
    await showWaitingMoves();
    wasDown = !isUp;
  }
}

showWaitingMoves();
watchTheLine();
