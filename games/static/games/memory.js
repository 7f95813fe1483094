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

/** Whether a card has turned up whose face only the server knows. @param {Piles} piles */
export const awaitsFace = (piles) => Object.values(piles).some((cards) => cards.some((card) => card[0] === "?"));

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
  const learnt = step && (matched(step, view) ?? retraced(rules, step, view));
  return learnt ?? firstStep(rules, view, view.can_undo);
}

/** @param {Step} step @param {View} view @returns {Step | null} With the view's faces, if the two agree. */
function matched(step, view) {
  const faces = newFaces(step.position.piles, view.piles);
  if (!faces) return null;
  return faces.size ? new FilledIn(step, faces) : step;
}

/**
 * Makes the step again with the faces that it turned up known beforehand, and matches that. A card may leave its pile as
 * it turns up, which could not be foreseen.
 * @param {Rules} rules @param {Step} step @param {View} view @returns {Step | null}
 */
function retraced(rules, { position, past, entry }, view) {
  if (!rules.leavingFace || !past || awaitsFace(past.position.piles)) return null;
  const faces = new Map();
  for (const [name, cards] of Object.entries(position.piles)) {
    const top = cards.at(-1);
    const shown = view.piles[name];
    if (top?.[0] !== "?") continue;
    const face = shown.length < cards.length ? rules.leavingFace(cards) : shown.at(-1);
    if (face && showsFace(face)) faces.set(top, face);
  }
  const again = stepAfter(rules, new FilledIn(past, faces), entry);
  return again && matched(again, view);
}

/**
 * A step with more faces known. Its past gets them only when it is asked for, and then all that have turned up since
 * at once. Otherwise, reopening a long game would redo the whole past for every card.
 * @implements {Step}
 */
class FilledIn {
  /** @type {Step | null} */ #past;
  /** @type {Map<string, string> | null} The faces that `#past` still lacks. */ #lacking;

  /** @param {Step} step @param {Map<string, string>} faces */
  constructor(step, faces) {
    const piles = mapCards(step.position.piles, (card) => {
      const face = faces.get(turnedUp(card));
      return !face ? card : card[0] === "*" ? turnedDown(face) : face;
    });
    this.position = { ...step.position, piles };
    this.entry = step.entry;
    this.mostPlaced = step.mostPlaced;
    this.canUndo = step.canUndo;
    if (step instanceof FilledIn && step.#lacking) {
      this.#past = step.#past;
      this.#lacking = new Map([...step.#lacking, ...faces]);
    } else {
      this.#past = step.past;
      this.#lacking = faces;
    }
  }

  /** @returns {Step | null} */
  get past() {
    if (this.#past && this.#lacking) this.#past = new FilledIn(this.#past, this.#lacking);
    this.#lacking = null;
    return this.#past;
  }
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
