/** Sends the moves that other pages have left on this device, and says so if they came too late. */
/** @import { Unsent } from "./unsent.js" */
import { cookie, request } from "./api.js";
import { element } from "./page.js";
import { gettext } from "./text.js";
import { THIS_PAGE, unsent, whyTooLate, withStoredHints } from "./unsent.js";

// The server clears an abandoned game away after as long.
const KEPT_FOR = 30 * 24 * 3600_000;
// A line often comes back with no word from the browser, and a ranked game's clock is running.
const TRY_AGAIN_AFTER = 4000;

let timer = 0;

/** A guest's games follow them into an account. @param {Unsent} line */
async function isViewers({ attempt, player }) {
  const viewer = cookie("kabal_player");
  if (!viewer || viewer === player) return Boolean(viewer);
  return (await (await request("GET", `/attempts/${attempt}`)).json()).player?.id === viewer;
}

/** @param {Unsent} line @param {string[]} moves */
const post = async ({ attempt, after }, moves) =>
  (await request("POST", `/attempts/${attempt}/moves`, { after, moves })).json();

/** Another game's table is no place for it. @param {Unsent} line @param {string} text @returns {boolean} Whether it is seen. */
function tell({ attempt }, text) {
  const href = `/games/${attempt}`;
  const place = document.querySelector(location.pathname === href ? ".notes" : "#content");
  if (!place || document.hidden) return false;
  const note = element("p", { className: place.id ? "notice" : "note", role: "alert" }, text, " ");
  note.append(
    place.id
      ? element("a", { href }, gettext("See the game"))
      : element("button", { onclick: () => note.remove() }, gettext("OK")),
  );
  place.prepend(note);
  return true;
}

/** @param {Unsent} line @returns {Promise<boolean>} Whether it is done with. */
async function send(line) {
  if (!(await isViewers(line))) return Date.now() - line.at > KEPT_FOR;
  let reply = await post(line, line.moves);
  const moves = reply.code === "out_of_date" && (await withStoredHints(reply.attempt, line));
  if (moves) reply = await post(line, moves);
  if (!reply.code || reply.code === "not_found") return true;
  // Without the attempt it is no verdict on the moves, and a later page tries again.
  if (!reply.attempt) return false;
  return tell(line, reply.code === "out_of_date" ? whyTooLate(reply.attempt) : reply.detail);
}

function tryAgain() {
  clearTimeout(timer);
  if (navigator.onLine) timer = setTimeout(sendWaiting, TRY_AGAIN_AFTER * (1 + Math.random()));
}

async function sendAll() {
  clearTimeout(timer);
  /** @type {Unsent[]} */
  const lines = (await unsent.all()).filter(({ key }) => !key.startsWith(THIS_PAGE));
  // Where two disagree, the one that goes furthest wins.
  for (const line of lines.sort((a, b) => b.after + b.moves.length - a.after - a.moves.length)) {
    // Its page may still be open, and have added to it.
    if (await send(line).catch(tryAgain)) {
      await unsent.update(line.key, (now) => (JSON.stringify(now) === JSON.stringify(line) ? undefined : now));
    }
  }
}

let sending = Promise.resolve();

export const sendWaiting = () => (sending = sending.then(sendAll));
