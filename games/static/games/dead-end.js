/** Proves that a game can get no further. It may give up, but it is never wrong, and it looks at no unseen card. */
/** @import { Step } from "./memory.js" */
/** @import { Position, Rules } from "./types.js" */
import { awaitsFace } from "./memory.js";

const POSITIONS_TO_TRY = 4000;
const POSITIONS_AT_A_TIME = 60;

/** @param {Rules} rules @param {Position} position */
export const keyOf = (rules, { piles, redeals }) => `${Object.values(piles).join("|")}|${rules.redealLimit - redeals}`;

/**
 * A dead end is where no line of play places more cards than ever before, turns a card or shows an unseen one. The
 * search runs in slices, so that it holds up no tap.
 * @param {Rules} rules @param {Step} step @param {() => boolean} isWanted
 * @returns {Promise<{ placeable: number } | null>} The most cards that can still be placed, if it is a dead end.
 */
export async function findDeadEnd(rules, { position: start, mostPlaced }, isWanted = () => true) {
  if (awaitsFace(start.piles)) return null;
  /** @param {Position} position */
  const oneEntryOn = (position) => rules.legal(position).map((entry) => rules.apply(position, entry));
  const hidden = rules.hidden(start.piles);
  const reached = new Map([[keyOf(rules, start), start]]);
  let placeable = rules.placed(start.piles);
  let tried = 0;
  for (const position of reached.values()) {
    for (const next of (rules.successors ?? oneEntryOn)(position)) {
      if (!next || awaitsFace(next.piles) || rules.hidden(next.piles) < hidden) return null;
      placeable = Math.max(placeable, rules.placed(next.piles));
      reached.set(keyOf(rules, next), next);
      if (placeable > mostPlaced || reached.size > POSITIONS_TO_TRY) return null;
    }
    if (++tried % POSITIONS_AT_A_TIME) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return null;
  }
  return { placeable };
}
