/** What a player knows: the positions that undo leads back through, with every card that has been seen. */
/** @import { Memory, Piles, Position, Rules, View } from "./types.js" */
import { UNKNOWN, masked, showsFace, turnedDown, turnedUp } from "./notation.js";

/**
 * @typedef {object} Step
 * @property {Position} position
 * @property {string} entry What led here from `past`.
 * @property {number} mostPlaced On the way here.
 * @property {boolean} canUndo
 * @property {Step | null} past What an undo brings back, if that is known.
 */

/** @param {Piles} piles @param {(card: string) => string} change @returns {Piles} */
export const mapCards = (piles, change) =>
  Object.fromEntries(Object.entries(piles).map(([name, cards]) => [name, cards.map(change)]));

/** @param {Rules} rules @param {Position} position @param {boolean} canUndo @returns {Step} */
export function firstStep(rules, { piles, redeals }, canUndo) {
  let unseen = 0;
  const numbered = mapCards(piles, (card) => (card === UNKNOWN ? `*?${unseen++}` : card));
  return { position: { piles: numbered, redeals }, entry: "", mostPlaced: rules.placed(piles), canUndo, past: null };
}

/** @param {Rules} rules @param {Step} past @param {string} entry @returns {Step | null} */
export function stepAfter(rules, past, entry) {
  const position = rules.apply(past.position, entry);
  if (!position) return null;
  return { position, entry, mostPlaced: Math.max(past.mostPlaced, rules.placed(position.piles)), canUndo: true, past };
}

/** @param {Rules} rules @param {Memory | undefined} memory @param {View} view @returns {Step} */
export function recall(rules, memory, view) {
  /** @type {Step | null} */
  let step = memory ? firstStep(rules, memory, false) : null;
  for (const entry of memory?.moves ?? []) step &&= stepAfter(rules, step, entry);
  return learn(rules, step, view);
}

/**
 * Fills in the faces that the server's view shows, in the past too. Where the view is not of this step, as when another
 * tab has played, only the view is trusted.
 * @param {Rules} rules @param {Step | null} step @param {View} view @returns {Step}
 */
export function learn(rules, step, view) {
  const faces = step && newFaces(step.position.piles, view.piles);
  if (!step || !faces) return firstStep(rules, view, view.can_undo);
  if (!faces.size) return step;
  /** @param {string} card */
  function filledIn(card) {
    const face = faces?.get(turnedUp(card));
    return !face ? card : card[0] === "*" ? turnedDown(face) : face;
  }
  /** The past waits until it is asked for, or reopening a long game would redo all of it for every card. @param {Step} old @returns {Step} */
  function renewed(old) {
    const { position, entry, mostPlaced, canUndo } = old;
    /** @type {Step | null} */ let past;
    return {
      ...{ position: { ...position, piles: mapCards(position.piles, filledIn) }, entry, mostPlaced, canUndo },
      get past() {
        return (past ??= old.past && renewed(old.past));
      },
    };
  }
  return renewed(step);
}

/** @param {Piles} known @param {Piles} shown @returns {Map<string, string> | null} Null if the two disagree. */
function newFaces(known, shown) {
  const faces = new Map();
  for (const [name, cards] of Object.entries(shown)) {
    if (known[name].length !== cards.length) return null;
    for (const [index, card] of known[name].entries()) {
      if (card[0] === "?" && showsFace(cards[index])) faces.set(card, cards[index]);
      else if (masked(card) !== cards[index]) return null;
    }
  }
  return faces;
}
