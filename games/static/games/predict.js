/** The next view, worked out from what the player knows so that nobody waits for the server. */
/** @import { Step } from "./memory.js" */
/** @import { Rules, View } from "./types.js" */
import { awaitsFace, mapCards, stepAfter } from "./memory.js";
import { isOver, masked } from "./notation.js";

/** @typedef {{ view: View, step: Step }} State */

export const HINT_COST = 3;

/** @param {Rules} rules @param {Step} step @param {Pick<View, "seq" | "moves" | "clean">} counts @returns {State} */
export function stateAt(rules, step, { seq, moves, clean }) {
  const { piles, redeals } = step.position;
  const placed = rules.placed(piles);
  const won = placed === rules.goal;
  const legal = won ? [] : rules.legal(step.position);
  /** @type {View} */
  const view = {
    seq,
    status: won ? "won" : legal.length || awaitsFace(piles) ? "playing" : "stuck",
    placed,
    hidden: rules.hidden(piles),
    moves,
    redeals,
    clean,
    piles: mapCards(piles, masked),
    legal,
    can_undo: step.canUndo && !won,
  };
  return { view, step };
}

/** @param {Rules} rules @param {State} state @param {string} entry @returns {State | null} Null if only the server knows. */
export function predict(rules, { view, step }, entry) {
  if (isOver(view)) return null;
  if (entry === "hint") {
    return { view: { ...view, seq: view.seq + 1, moves: view.moves + HINT_COST, clean: false }, step };
  }
  const counts = { seq: view.seq + 1, moves: view.moves + 1, clean: view.clean && entry !== "undo" };
  if (entry === "undo") return step.past && stateAt(rules, step.past, counts);
  const next = view.legal.includes(entry) ? stepAfter(rules, step, entry) : null;
  return next && stateAt(rules, next, counts);
}
