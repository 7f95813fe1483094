/** When a game is seen to be lost, this asks where it could last be won, and offers to go there. */
/** @import { Playing } from "../play/playing.js" */
/** @import { Host } from "./server.js" */
import { byId } from "../../site/page.js";
import { isOver } from "../notation.js";

const ENDS = ["stuck", "dead-end", "put-back"];

/** @param {Playing} playing @param {Host} host @param {(deal: Record<string, unknown>) => unknown} leaveFor */
export function addWayBack({ session, actions, afterDrawing, offers }, host, leaveFor) {
  const page = byId("game");
  /** It is asked once for each loss: a lost game stays lost until a move is taken back. */
  let question = /** @type {{ seq: number, lostAt?: number | null } | null} */ (null);

  async function look() {
    const { attempt, waiting } = session;
    const isLost = attempt.winnable === false || ENDS.includes(page.dataset.offering ?? "");
    if (question || !isLost || waiting.length || isOver(attempt)) return;
    /** @type {NonNullable<typeof question>} */
    const asked = (question = { seq: attempt.seq });
    // With no answer, the usual offer stands.
    const outlook = await host.outlook(attempt, () => question === asked).catch(() => null);
    if (question !== asked) return;
    if (!outlook || outlook.verdict === "still_winnable") {
      question = null;
      return;
    }
    asked.lostAt = outlook.lost_at;
    page.dataset.lost = "";
    offers.insist(outlook.verdict);
  }

  function forget() {
    question = null;
    delete page.dataset.lost;
    offers.insist("");
  }

  actions["go-back"] = () => leaveFor({ again: session.attempt.id, entries: question?.lostAt });
  page.addEventListener("offered", look);
  afterDrawing.push(() => {
    const { attempt, view, waiting } = session;
    if (question && view.seq > question.seq) {
      // What another tab has played is unknown here, and may have been an undo.
      if (waiting.includes("undo") || (attempt.seq > question.seq && !waiting.length)) forget();
      else question.seq = view.seq;
    }
    if (attempt.winnable === false) look();
  });
}
