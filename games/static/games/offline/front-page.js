/** The front page with no network. Its forms are the practice room's, but the device deals. */
import { bodyOf } from "../../site/forms.js";
import { addressOnDevice } from "../../site/on-device.js";
import { byId, embedded } from "../../site/page.js";
import { kept } from "../../site/storage.js";

/** Just play deals what was last asked for here. */
const last = kept("last-device-deal");
const titles = embedded("game-titles");
const justPlay = byId("just-play");

/** @param {SubmitEvent} event */
function deal(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.api !== "POST /attempts") return;
  event.preventDefault();
  event.stopPropagation();
  const wish = (form.contains(justPlay) && last.get()) || bodyOf(form);
  last.set({ ...wish, seed: undefined });
  location.assign(addressOnDevice(wish));
}

// On plain HTTP the device cannot deal, and the forms ask the server as usual.
if (isSecureContext) {
  addEventListener("submit", deal, true);
  const { game, grade } = last.get() ?? {};
  const label = [titles[game], embedded("grade-titles")[grade]].filter(Boolean).join(" · ");
  if (game) justPlay.querySelector("small")?.replaceChildren(label);
}

const showNetwork = () => (byId("back-online").hidden = !navigator.onLine);
addEventListener("online", showNetwork);
addEventListener("offline", showNetwork);
showNetwork();

// The service worker answers with this page for any that it cannot get.
byId("needs-network").hidden = ["/", "/practice", "/offline"].includes(location.pathname);
byId("load-again").addEventListener("click", () => location.reload());
