/** @import { Gestures, Options, Piles, Position, View, Wording } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { SUITS, isRed, rankOf, showsFace } from "../notation.js";
import { columnWording, foundationGestures } from "../shared/gestures.js";
import { FOUNDATIONS, isFoundation, redealLimitOf } from "../shared/rules.js";
import { cardName } from "../words.js";
import { COLUMNS, isIdle } from "./rules.js";

/** Whether a card of the other colour may still need this one to lie on. @param {Piles} piles @param {string} card */
const mayBeNeeded = (piles, card) =>
  rankOf(card) > 2 &&
  FOUNDATIONS.some((name, n) => isRed(`A${SUITS[n]}`) !== isRed(card) && piles[name].length < rankOf(card) - 1);

/** One tap makes the obvious move. Where there is a real choice, it only shows the choices. @type {Gestures["onTap"]} */
function onTap(moves, piles) {
  const [first] = moves;
  if (isFoundation(first.from) || isIdle(piles, first.entry)) return undefined;
  const up = moves.find((move) => isFoundation(move.to));
  if (up) return moves.length > 1 && mayBeNeeded(piles, piles[up.from].at(-1) ?? "") ? undefined : up;
  return moves.length === 1 || !piles[first.to].length ? first : undefined;
}

/** @param {Piles} piles */
function topOfWaste(piles) {
  const top = piles.w.at(-1);
  return showsFace(top) ? gettext("The waste shows {card}.", { card: cardName(top) }) : "";
}

/** @param {View} before @param {View} after @param {string} plainly */
function narrate(before, after, plainly) {
  const top = topOfWaste(after.piles);
  if (after.redeals > before.redeals) return `${gettext("The waste is turned over.")} ${top}`.trim();
  if (after.piles.s.length > before.piles.s.length) return `${gettext("Back in the stock.")} ${top}`.trim();
  if (after.piles.s.length < before.piles.s.length) {
    return after.piles.s.length ? top : `${top} ${gettext("The stock is empty.")}`.trim();
  }
  return after.piles.w.length < before.piles.w.length ? `${plainly} ${top}`.trim() : plainly;
}

/** @param {Options} options @returns {Gestures & Wording} */
export function gestures(options) {
  const redealLimit = redealLimitOf(options);

  /** @param {Position} position */
  function describeStock({ piles, redeals }) {
    const left = redealLimit - redeals;
    if (piles.s.length) return ngettext("{count} face down", "{count} face down", piles.s.length);
    if (!piles.w.length) return gettext("empty");
    if (!left) return gettext("spent");
    if (left === Infinity) return gettext("empty, turn the waste over");
    return ngettext("empty, {count} redeal left", "empty, {count} redeals left", left);
  }

  /** The cards that the eye would see, top one first. @param {Piles} piles */
  function describeWaste(piles) {
    const [top, ...under] = piles.w.slice(-Number(options.draw)).filter(showsFace).reverse().map(cardName);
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

  return {
    ...foundationGestures,
    grid: [[...COLUMNS, "s", "w", ...FOUNDATIONS]],
    onTap,
    finishesItself: true,
    actions: {
      draw: { name: gettext("draw from the stock"), pile: "s", refusal },
      redeal: { name: gettext("turn the waste over"), pile: "s", refusal },
    },
    nameOf: (pile) => ({ s: gettext("the stock"), w: gettext("the waste") })[pile] ?? columnWording.nameOf(pile),
    describe(position, pile) {
      if (pile === "s") return describeStock(position);
      return pile === "w" ? describeWaste(position.piles) : columnWording.describe(position, pile);
    },
    ruleAt: (piles, pile) =>
      pile === "s" || pile === "w"
        ? gettext("The waste only takes cards from the stock.")
        : columnWording.ruleAt(piles, pile),
    narrate,
  };
}
