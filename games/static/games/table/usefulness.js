/** How much a move seems to gain, by the cards that show. It orders what the keys offer, and is no hint: it looks one move ahead. */
/** @import { Move, Position, Rules } from "../types.js" */
import { mapCards } from "../memory.js";
import { UNKNOWN, movesOf, writeMove } from "../notation.js";

const WORTH = { turned: 120, placed: 100, lasting: 10, built: 5, opened: 1, reversible: -20 };

/** The cards that lead these entries. @param {Position} position @param {string[]} entries */
const leads = ({ piles }, entries) =>
  new Set(entries.flatMap(movesOf).map(({ from, count }) => piles[from].at(-count)));

/**
 * A move that gains nothing and can be taken straight back is worth less than 0.
 * @param {Rules} rules @param {Position} shown @returns {(move: Move) => number}
 */
export function usefulnessIn(rules, shown) {
  const before = { ...shown, piles: mapCards(shown.piles, (card) => (card === UNKNOWN ? "*?" : card)) };
  const movable = leads(before, rules.legal(before));
  return ({ entry, from, count, to }) => {
    const after = rules.apply(before, entry) ?? before;
    const next = rules.legal(after);
    const isReversible = next.includes(writeMove(to, count, from));
    return (
      WORTH.turned * (rules.hidden(before.piles) - rules.hidden(after.piles)) +
      WORTH.placed * (rules.placed(after.piles) - rules.placed(before.piles)) +
      (isReversible ? WORTH.reversible : WORTH.lasting) +
      (before.piles[to].length ? WORTH.built : 0) +
      WORTH.opened * [...leads(after, next)].filter((card) => !movable.has(card)).length
    );
  };
}

/** Equals keep their order. @template T @param {T[]} items @param {(item: T) => number} worth */
export const bestFirst = (items, worth) =>
  items
    .map((item) => ({ item, worth: worth(item) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ item }) => item);
