/** What every page has. */
import { cookie } from "./api.js";
import "./forms.js";
import "./local-time.js";
import { dialog } from "./page.js";
import { share } from "./share.js";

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
