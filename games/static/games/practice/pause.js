/** The pause: the cards are covered here, and the host stops the clock. */
/** @import { Playing } from "../play/playing.js" */
/** @import { Screen } from "../play/screen.js" */
/** @import { Host } from "./server.js" */
import { byId } from "../../site/page.js";
import { kept } from "../../site/storage.js";
import { gettext } from "../../site/text.js";
import { isOver } from "../notation.js";

// After so long with no move, the server has stopped the clock by itself.
export const LONGEST_THOUGHT = 15 * 60_000;
const KEYS_WHILE_COVERED = ["p", "P", "+", "?"];

/** The game that was paused only because its page was left. It goes on as soon as it is opened. */
const left = kept("left-game");

/** @param {Screen} screen @param {Playing} playing @param {Host} host */
export function addPause(screen, { session, actions, shortcuts, afterDrawing }, host) {
  const page = byId("game");
  /** The `seq` at which the cards were covered. @type {number | null} */
  let coveredAt = null;
  /** Set while the host has yet to be told. Moves that wait go first, or they would end the pause. */
  let isUntold = false;
  let confirmed = session.attempt;
  let telling = Promise.resolve();

  /** @param {boolean} isCovered */
  function cover(isCovered) {
    coveredAt = isCovered ? session.view.seq : null;
    page.classList.toggle("paused", isCovered);
    byId("pause").ariaPressed = `${isCovered}`;
    byId("announcements").replaceChildren(); // They name cards.
    if (isCovered) screen.say(gettext("Paused"));
    (isCovered ? byId("resume") : page).focus({ preventScroll: true });
  }

  async function tellHost() {
    if (isOver(session.view)) return;
    try {
      const reply = await host.setPaused(session.attempt, coveredAt !== null);
      if (reply.seq >= session.attempt.seq && !isOver(session.attempt)) screen.runClock(reply);
    } catch (error) {
      // The host is out of reach, and is told when the table is next drawn, as it is when the line is back.
      isUntold = !(/** @type {{ code?: string }} */ (error).code);
      if (isUntold) return;
      cover(coveredAt === null); // As the host has it, or cards could be played on a stopped clock.
      screen.tell(/** @type {Error} */ (error).message);
    }
  }

  function tellWhenFree() {
    isUntold = session.waiting.length > 0;
    if (!isUntold) telling = telling.then(tellHost);
  }

  function catchUpAfterAbsence() {
    const hasBeenAway = screen.elapsed(session.attempt) - session.attempt.milliseconds > LONGEST_THOUGHT;
    if (hasBeenAway && !document.hidden) tellWhenFree();
  }

  actions.pause = () => {
    if (isOver(session.view)) return;
    cover(coveredAt === null);
    tellWhenFree();
  };
  shortcuts.p = "pause";
  afterDrawing.push(() => {
    if (coveredAt !== null && coveredAt !== session.view.seq) cover(false);
    if (confirmed.seq !== session.attempt.seq && !isOver(session.attempt)) screen.runClock(session.attempt);
    confirmed = session.attempt;
    if (isUntold) tellWhenFree();
  });
  page.addEventListener(
    "keydown",
    (event) => coveredAt === null || KEYS_WHILE_COVERED.includes(event.key) || event.stopImmediatePropagation(),
    true,
  );
  document.addEventListener("visibilitychange", catchUpAfterAbsence);
  addEventListener("pagehide", () => {
    if (coveredAt !== null || isOver(session.view) || "leaving" in page.dataset) return;
    left.set(session.attempt.id);
    host.pauseOnLeaving(session.attempt);
  });

  // On a reload, this page was written before the last one paused the game.
  if (left.get() === session.attempt.id) {
    left.set(null);
    tellWhenFree();
  } else if (session.attempt.paused_at) cover(true);
  else catchUpAfterAbsence();
}
