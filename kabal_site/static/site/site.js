/** What every page has. */
import { cookie } from "./api.js";
import "./forms.js";
import "./local-time.js";
import { dialog } from "./page.js";
import { share } from "./share.js";

const SETTLING = 1000; // A deal is in the air for about this long.

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const id = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (id) dialog(id).showModal();
  const sharer = /** @type {HTMLElement | null} */ (target.closest("[data-share]"));
  if (sharer) share(sharer);
});

if (cookie("kabal_waits")) import("../games/heat/call.js");

// A page that the back button restores would show a game as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// What only use with no network needs waits until the page is ready. Safari cannot say when it is idle, and
// Chromium sometimes never says so of a page that is still or hidden.
const whenIdle = (/** @type {() => void} */ work) =>
  "requestIdleCallback" in window ? requestIdleCallback(work, { timeout: SETTLING }) : work();
const catchUp = () =>
  import("./app.js").then(
    (app) => app.catchUp(),
    () => {}, // The line has dropped, and the next page tries again.
  );
addEventListener("load", () => setTimeout(() => whenIdle(catchUp), SETTLING));
addEventListener("online", catchUp);
