/** Parts of dealing that several games have. */
/** @import { Piles } from "../types.js" */
import { turnedDown } from "../notation.js";

/** @param {string[]} names @returns {Piles} */
export const emptyPiles = (names) => Object.fromEntries(names.map((name) => [name, []]));

/**
 * Takes the columns from the front of `cards`, each one whole before the next.
 * @param {string[]} cards @param {string[]} names @param {(column: number) => [down: number, up: number]} sizes
 * @returns {Piles}
 */
export const takeColumns = (cards, names, sizes) =>
  Object.fromEntries(
    names.map((name, column) => {
      const [down, up] = sizes(column);
      return [name, [...cards.splice(0, down).map(turnedDown), ...cards.splice(0, up)]];
    }),
  );

/** The first card ends on top. @param {string[]} cards */
export const asStock = (cards) => cards.map(turnedDown).reverse();
