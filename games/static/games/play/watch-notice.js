/** Says once, for a game's first moves, that others can watch. */
/** @import { Playing } from "./playing.js" */
import { kept } from "../../site/storage.js";

const SHOWN_FOR_MOVES = 3;

/** @param {Playing} playing */
export function mentionWatchers({ session, offers, afterDrawing }) {
  const told = kept("told-of-watchers");
  if (told.get()) return;
  told.set(true);
  const until = session.view.seq + SHOWN_FOR_MOVES;
  offers.aside = "watchers";
  afterDrawing.push(() => {
    if (session.view.seq >= until) offers.aside = "";
  });
}
