/** Leaving a game for a new deal, or for the same one again. */
/** @import { Playing } from "../play/playing.js" */
/** @import { Screen } from "../play/screen.js" */
/** @import { Host } from "./server.js" */
import { ask, byId } from "../../site/page.js";
import { isOver } from "../notation.js";

// With so many moves made, a slip of the finger would cost too much.
const LONG_GAME = 15;

/** @param {Screen} screen @param {Playing} playing @param {Host} host @param {Record<string, unknown>} nextDeal */
export function addDeals(screen, { session, actions, shortcuts }, host, nextDeal) {
  const page = byId("game");
  let isBusy = false;

  /** The player's own moves in a game that is still open. A hint counts as moves, but sets no time. */
  function movesAtStake() {
    const { attempt, view, waiting } = session;
    const hasMoved = attempt.milliseconds > 0 || waiting.length > 0;
    return hasMoved && !isOver(view) ? view.moves - attempt.head_start : 0;
  }

  /** @param {Record<string, unknown>} deal */
  const start = (deal) =>
    host.start(deal, session.attempt).catch(async (error) => {
      if (error.code !== "deal_not_ready") throw error;
      // A new release may have taken the script away.
      return (await import("../../site/seeking.js").catch(() => Promise.reject(error))).seek(host.start, deal);
    });

  /** This game ends only once the next is there. @param {Record<string, unknown>} deal */
  async function leaveFor(deal) {
    if (isBusy) return;
    isBusy = true;
    try {
      const isHopeless = "lost" in page.dataset || ["stuck", "dead-end"].includes(page.dataset.offering ?? "");
      if (movesAtStake() >= LONG_GAME && !isHopeless && !(await ask("ask-leave"))) return;
      const next = await start(deal);
      if (!next) return;
      page.dataset.leaving = "";
      if (movesAtStake() > 0) await host.resign(session);
      location.assign(next);
    } catch (error) {
      screen.tell(/** @type {Error} */ (error).message);
    } finally {
      isBusy = "leaving" in page.dataset;
    }
  }

  actions["new-deal"] = () => leaveFor(nextDeal);
  actions["same-deal"] = () => leaveFor({ again: session.attempt.id });
  shortcuts["+"] = "new-deal";
  // The result takes the focus from the table, just when a new deal is most wanted. With Ctrl, the key zooms.
  byId("result").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "+" && !ctrlKey && !metaKey) leaveFor(nextDeal);
  });
  return leaveFor;
}
