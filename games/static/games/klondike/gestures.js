/** @import { Gestures, Options, Position, View, Wording } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { columnWording, foundationGestures, obviousMove } from "../shared/gestures.js";
import { FOUNDATIONS, redealLimitOf } from "../shared/rules.js";
import { describeEmptyStock, describeWaste, nameOfStock, stockActions, topOfWaste } from "../shared/stock.js";
import { COLUMNS, isNeeded } from "./rules.js";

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
  function describeStock(position) {
    const { length } = position.piles.s;
    if (!length) return describeEmptyStock(position, redealLimit);
    return ngettext("{count} face down", "{count} face down", length);
  }

  return {
    ...foundationGestures,
    grid: [[...COLUMNS, "s", "w", ...FOUNDATIONS]],
    keys: (piles, moves) => ({ ...foundationGestures.keys(piles, moves), w: "w" }),
    finishesItself: true,
    onTap: (moves, piles) => obviousMove(moves, piles, isNeeded),
    actions: stockActions("s"),
    nameOf: (pile) => nameOfStock(pile) ?? columnWording.nameOf(pile),
    describe(position, pile) {
      if (pile === "s") return describeStock(position);
      return pile === "w"
        ? describeWaste(position.piles, Number(options.draw))
        : columnWording.describe(position, pile);
    },
    ruleAt: (piles, pile) =>
      pile === "s" || pile === "w"
        ? gettext("The waste only takes cards from the stock.")
        : columnWording.ruleAt(piles, pile),
    narrate,
  };
}
