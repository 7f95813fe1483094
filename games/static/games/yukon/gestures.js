/** @import { Gestures, Wording } from "../types.js" */
import { columnWording, foundationGestures, obviousMove } from "../shared/gestures.js";
import { FOUNDATIONS, isAwaited } from "../shared/rules.js";
import { COLUMNS } from "./rules.js";

/** @type {Gestures & Wording} */
export const gestures = {
  ...foundationGestures,
  ...columnWording,
  grid: [[...COLUMNS, ...FOUNDATIONS]],
  onTap: (moves, piles) => obviousMove(moves, piles, isAwaited),
};
