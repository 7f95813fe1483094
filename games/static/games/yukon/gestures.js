/** @import { Gestures, Wording } from "../types.js" */
import { columnWording, foundationGestures } from "../shared/gestures.js";
import { FOUNDATIONS, isFoundation } from "../shared/rules.js";
import { COLUMNS } from "./rules.js";

/** @type {Gestures & Wording} */
export const gestures = {
  ...foundationGestures,
  ...columnWording,
  grid: [[...COLUMNS, ...FOUNDATIONS]],
  // A card on a foundation never comes down, so one slip of the finger must not send it there.
  onTap: ([move, another]) => (another || isFoundation(move.to) ? undefined : move),
};
