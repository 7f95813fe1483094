/** @import { Rules } from "../types.js" */
import {
  cardsUp,
  columnMoves,
  columnNames,
  faceDownIn,
  isAwaited,
  moveCards,
  safeMoves,
  sendUp,
} from "../shared/rules.js";

export const COLUMNS = columnNames(7);

/** @type {Rules} */
export const rules = {
  goal: 52,
  redealLimit: 0,
  legal: ({ piles }) => columnMoves(piles, COLUMNS),
  apply: moveCards,
  placed: cardsUp,
  hidden: (piles) => faceDownIn(piles, COLUMNS),
  // A buried ace moves with all that lies on it, so even a two may be needed.
  safe: (piles) => safeMoves(piles, COLUMNS, isAwaited),
  finish(start) {
    if (rules.hidden(start.piles)) return null;
    const { entries, position } = sendUp(start, COLUMNS);
    return cardsUp(position.piles) === rules.goal ? entries : null;
  },
};
