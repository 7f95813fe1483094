/** @import { Gestures, Options, Piles, Wording } from "../types.js" */
import { gettext } from "../../site/text.js";
import { along } from "../notation.js";
import { redealLimitOf } from "../shared/rules.js";
import { cardName } from "../words.js";
import { field } from "./rules.js";

// Enough for all that can move with two decks. The letters are those that mean nothing else.
const KEYS = "1234567890qwetioasgjlxvb";

/** @param {Options} options @returns {Gestures & Wording} */
export function gestures(options) {
  const { rows, cells, takes, holding } = field(options);

  /** @param {Piles} piles @param {string} gap */
  function gapInWords(piles, gap) {
    const wanted = takes(piles, gap);
    if (wanted.length > 1) return gettext("gap for any two");
    return wanted.length ? gettext("gap for {card}", { card: cardName(wanted[0]) }) : gettext("dead gap");
  }

  /** There are too many cells for each to have a key, so the cards that can move get them, and then the chosen one's gaps. @type {Gestures["keys"]} */
  function keys(_, moves, chosen) {
    const movable = cells.filter((cell) => moves.some(({ from }) => from === cell));
    if (!chosen) return Object.fromEntries(movable.map((cell, n) => [cell, KEYS[n]]));
    const gaps = moves.filter(({ from }) => from === chosen).map(({ to }) => to);
    const own = KEYS[movable.indexOf(chosen)];
    const ownFirst = own + KEYS.replace(own, "");
    return Object.fromEntries(gaps.map((gap, n) => [gap, ownFirst[n]]));
  }

  return {
    grid: rows,
    keys,
    fetches: true,
    onTap: ([move, another]) => (another ? undefined : move),
    actions: {
      redeal: {
        name: gettext("redeal"),
        refusal: ({ redeals }) =>
          redeals < redealLimitOf(options)
            ? gettext("You can redeal only when no card can move.")
            : gettext("No redeals are left."),
      },
    },
    offer: ({ legal }) => (legal.includes("redeal") ? "redeal" : undefined),
    narrate: (before, after, plainly) =>
      after.redeals > before.redeals
        ? gettext("The cards are redealt. {count} placed.", { count: after.placed })
        : plainly,
    partners(piles, pile) {
      const [card] = piles[pile];
      if (!card) return holding(piles, takes(piles, pile));
      const gaps = cells.filter((cell) => !piles[cell].length && takes(piles, cell).includes(card));
      return gaps.length ? gaps : holding(piles, [along(card, -1) ?? ""]);
    },
    nameOf: (pile) => pile.toUpperCase(),
    describe: ({ piles }, pile) => (piles[pile].length ? cardName(piles[pile][0]) : gapInWords(piles, pile)),
    ruleAt(piles, pile) {
      if (piles[pile].length) return gettext("A card can only move into a gap.");
      return takes(piles, pile).length
        ? gettext("That is a {gap}.", { gap: gapInWords(piles, pile) })
        : gettext("A gap after a king or another gap takes nothing.");
    },
  };
}
