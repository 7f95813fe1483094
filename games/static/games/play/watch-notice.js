/** Says once, for a game's first moves, that others can watch. */
/** @import { Playing } from "./playing.js" */
import { kept } from "../../site/storage.js";

const SHOWN_FOR_MOVES = 5;

/** @param {Playing} playing */
export function mentionWatchers({ session, afterDrawing }) {
  const notice = document.getElementById("watchers");
  const told = kept("told-of-watchers");
  if (!notice || told.get()) return;
  told.set(true);
  const until = session.view.seq + SHOWN_FOR_MOVES;
  notice.hidden = false;
  afterDrawing.push(() => (notice.hidden = session.view.seq >= until));
}
