/** Gestures and words for games with columns, and a foundation for each suit. */
/** @import { Gestures, Move, Piles, Wording } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { SUITS, isFaceDown } from "../notation.js";
import { cardName, suitName } from "../words.js";
import { FOUNDATIONS, isColumn, isFoundation, isIdle, mayBeNeeded } from "./rules.js";

/** One tap makes the obvious move. Where there is a real choice, it only shows the choices. @param {Move[]} moves @param {Piles} piles */
export function obviousMove(moves, piles, isNeeded = mayBeNeeded) {
  const useful = moves.filter((move) => !isIdle(piles, move));
  const [first] = useful;
  if (!first || isFoundation(first.from)) return undefined;
  const up = useful.find((move) => isFoundation(move.to));
  if (up) return useful.length > 1 && isNeeded(piles, piles[up.from].at(-1) ?? "") ? undefined : up;
  return useful.length === 1 || useful.every(({ to }) => !piles[to].length) ? first : undefined;
}

/** A column's key is the last digit of its number. @param {Piles} piles */
export const columnKeys = (piles) =>
  Object.fromEntries(
    Object.keys(piles)
      .filter(isColumn)
      .map((pile) => [pile, pile.slice(-1)]),
  );

/** @type {Pick<Gestures, "onTap" | "wayUp" | "standsFor" | "keys">} */
export const foundationGestures = {
  onTap: obviousMove,
  wayUp: (moves) => moves.find((move) => isFoundation(move.to)),
  standsFor: (pile) => (isFoundation(pile) ? FOUNDATIONS : [pile]),
  keys: (piles) => ({ ...columnKeys(piles), ...Object.fromEntries(FOUNDATIONS.map((pile) => [pile, "0"])) }),
};

/** @type {Wording} */
export const columnWording = {
  nameOf: (pile) =>
    isColumn(pile)
      ? gettext("column {number}", { number: pile.slice(1) })
      : gettext("the foundation of {suit}", { suit: suitName(SUITS[FOUNDATIONS.indexOf(pile)]) }),
  describe({ piles }, pile) {
    const cards = isColumn(pile) ? piles[pile] : piles[pile].slice(-1);
    const down = cards.filter(isFaceDown).length;
    const parts = cards.slice(down).map(cardName);
    if (down) parts.unshift(ngettext("{count} face down", "{count} face down", down));
    return parts.join(", ") || gettext("empty");
  },
  ruleAt(piles, pile) {
    if (isFoundation(pile)) return gettext("A foundation builds from ace to king in one suit.");
    return piles[pile].length
      ? gettext("Columns build down in alternating colours.")
      : gettext("An empty column takes a king.");
  },
};
