/** A stock `s` that is drawn onto a waste `w`, and turned over to come again: its rules, its words and its look. */
/** @import { Action, Box, PileLayout, Piles, Point, Position } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { showsFace, turnedDown, turnedUp } from "../notation.js";
import { cardName } from "../words.js";

/** The word that turns the stock now, if one does. @param {Position} position @param {number} redealLimit */
export const stockWords = ({ piles, redeals }, redealLimit) =>
  piles.s.length ? ["draw"] : piles.w.length && redeals < redealLimit ? ["redeal"] : [];

/** @param {Position} position @param {number} count @returns {Position} */
export function drawn({ piles, redeals }, count) {
  const w = [...piles.w, ...piles.s.slice(-count).reverse().map(turnedUp)];
  return { piles: { ...piles, s: piles.s.slice(0, -count), w }, redeals };
}

/** @param {Position} position @returns {Position} */
export const turnedOver = ({ piles, redeals }) => ({
  piles: { ...piles, s: piles.w.map(turnedDown).reverse(), w: [] },
  redeals: redeals + 1,
});

/** @param {string} pile @returns {string | undefined} */
export const nameOfStock = (pile) => ({ s: gettext("the stock"), w: gettext("the waste") })[pile];

/** @param {Piles} piles */
export function topOfWaste(piles) {
  const top = piles.w.at(-1);
  return showsFace(top) ? gettext("The waste shows {card}.", { card: cardName(top) }) : "";
}

/** @param {Position} position @param {number} redealLimit */
export function describeEmptyStock({ piles, redeals }, redealLimit) {
  const left = redealLimit - redeals;
  if (!piles.w.length) return gettext("empty");
  if (!left) return gettext("spent");
  if (left === Infinity) return gettext("empty, turn the waste over");
  return ngettext("empty, {count} redeal left", "empty, {count} redeals left", left);
}

/** The cards that the eye would see, top one first. @param {Piles} piles @param {number} fanned */
export function describeWaste(piles, fanned) {
  const [top, ...under] = piles.w.slice(-fanned).filter(showsFace).reverse().map(cardName);
  if (!top) return piles.w.length ? gettext("a card is turning") : gettext("empty");
  return under.length ? gettext("{card}, on top of {others}", { card: top, others: under.join(", ") }) : top;
}

/** @param {Position} position */
function refusal({ piles }) {
  if (piles.s.length) return gettext("The waste is turned over only when the stock is empty.");
  return piles.w.length
    ? gettext("The stock is spent: no redeals are left.")
    : gettext("The stock is spent: all its cards have been played.");
}

/** @param {string} pile The one to tap. @returns {Record<string, Action>} */
export const stockActions = (pile) => ({
  draw: { name: gettext("draw from the stock"), pile, refusal },
  redeal: { name: gettext("turn the waste over"), pile, refusal },
});

/** Its last cards are always the fanned ones, so the fan fills up again as they are played. @param {string[]} cards @param {Box} box @param {number} fanned @param {Point} step @returns {PileLayout} */
export function fannedWaste(cards, box, fanned, step) {
  const stacked = Math.max(0, cards.length - fanned);
  const steps = cards.map((_, index) => Math.max(0, index - stacked));
  return {
    box: { ...box, width: box.width + step.x * (fanned - 1), height: box.height + step.y * (fanned - 1) },
    offsets: steps.map((n) => ({ x: n * step.x, y: n * step.y })),
    mark: step.x && fanned > 1 ? "stack sideways" : "stack",
  };
}
