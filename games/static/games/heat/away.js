/** Says when the server is away, on a page that waits for it. The table has a note of its own. */
import { byId } from "../../site/page.js";
import { gettext } from "../../site/text.js";

/** A line that is back at once is no news. */
const PATIENCE = 1500;
let timer = 0;

/** A `Connection`'s `state`, for a page that includes `games/heat/away.html`. @param {boolean} connected */
export function showAway(connected) {
  const note = byId("away");
  if (connected) {
    clearTimeout(timer);
    timer = 0;
    note.textContent = "";
  } else {
    timer ||= setTimeout(() => (note.textContent = gettext("No connection. Trying again…")), PATIENCE);
  }
}
