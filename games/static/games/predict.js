/** The next view, worked out from the visible cards so that nobody waits for the server. */
/** @import { Forecast, Move, Piles, View } from "./types.js" */
import { UNKNOWN, cardMovesIn, isOver, readMove, writeMove } from "./notation.js";

/** @typedef {{ view: View, past: State | null }} State `past` is what an undo would bring back, if known. */

const HINT_COST = 3;
const POSITIONS_TO_TRY = 800;

/** An uncovered card stays `??` until the server shows its face. @param {Piles} piles @param {Move} move */
const moved = (piles, { from, count, to }) => ({
  ...piles,
  [from]: piles[from].slice(0, -count),
  [to]: [...piles[to], ...piles[from].slice(-count)],
});

/** @param {Piles} piles */
const turning = (piles) => Object.values(piles).filter((pile) => pile.at(-1) === UNKNOWN).length;

/** @param {Forecast} game @param {View} before @param {Piles} piles @returns {View} */
function viewAfter(game, before, piles) {
  const placed = game.placed(piles);
  const won = placed === game.goal;
  const legal = won ? [] : game.cardMoves(piles);
  if (!won && !legal.length && game.hasRedeal(before.redeals)) legal.push("redeal");
  const faceDown = Object.values(piles)
    .flat()
    .filter((card) => card === UNKNOWN).length;
  return {
    seq: before.seq + 1,
    status: won ? "won" : legal.length || turning(piles) ? "playing" : "stuck",
    placed,
    hidden: faceDown - turning(piles),
    moves: before.moves + 1,
    redeals: before.redeals,
    clean: before.clean,
    piles,
    legal,
    can_undo: !won,
  };
}

/** @param {Forecast} game @param {State} state @param {string} entry @returns {State | null} Null if only the server knows. */
export function predict(game, state, entry) {
  const { view, past } = state;
  const move = readMove(entry);
  if (isOver(view)) return null;
  if (move && view.legal.includes(entry)) return { view: viewAfter(game, view, moved(view.piles, move)), past: state };
  if (entry === "hint")
    return { view: { ...view, seq: view.seq + 1, moves: view.moves + HINT_COST, clean: false }, past };
  if (entry !== "undo" || !past) return null;
  const undone = viewAfter(game, view, past.view.piles);
  return { view: { ...undone, clean: false, can_undo: past.view.can_undo }, past: past.past };
}

/** True only if every reachable position was tried, and none turns or places a card. @param {Forecast} game @param {View} view */
export function isDeadEnd(game, view) {
  if (isOver(view) || turning(view.piles) || game.hasRedeal(view.redeals)) return false;
  /** @param {Piles} piles */
  const key = (piles) => Object.values(piles).join("|");
  const reached = new Map([[key(view.piles), view.piles]]);
  for (const piles of reached.values()) {
    for (const move of cardMovesIn(game.cardMoves(piles))) {
      const next = moved(piles, move);
      if (turning(next) || game.placed(next) > view.placed || reached.size > POSITIONS_TO_TRY) return false;
      reached.set(key(next), next);
    }
  }
  return true;
}

/** The moves that win by foundations alone, lowest cards first, or null. @param {Forecast} game @param {View} view */
export function finishingMoves(game, view) {
  if (view.hidden || isOver(view)) return null;
  const moves = [];
  for (let piles = view.piles; game.placed(piles) < game.goal;) {
    const finals = cardMovesIn(game.cardMoves(piles)).filter(game.isFinal);
    if (!finals.length) return null;
    const lowest = finals.reduce((best, move) => (piles[move.to].length < piles[best.to].length ? move : best));
    moves.push(writeMove(lowest));
    piles = moved(piles, lowest);
  }
  return moves;
}
