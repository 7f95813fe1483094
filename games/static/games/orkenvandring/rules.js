/** @import { Options, Piles, Rules } from "../types.js" */
import { SUITS, along } from "../notation.js";
import { moveCards, redealLimitOf } from "../shared/rules.js";

const TWOS = [...SUITS].map((suit) => `2${suit}`);

/** The field, and what fits where on it. @param {Options} options */
export function field(options) {
  const rows = [..."abcdefgh".slice(0, 4 * Number(options.decks))].map((row) =>
    Array.from({ length: 13 }, (_, column) => `${row}${column + 1}`),
  );
  const cells = rows.flat();
  const indexOf = Object.fromEntries(cells.map((cell, index) => [cell, index]));

  /** The cards that fit in a cell, whatever lies there now. @param {Piles} piles @param {string} cell */
  function takes(piles, cell) {
    const index = indexOf[cell];
    if (index % 13 === 0) return options.suits === "fixed" ? [TWOS[(index / 13) % 4]] : TWOS;
    const [left] = piles[cells[index - 1]];
    const next = left && along(left, 1);
    return next ? [next] : [];
  }

  return {
    rows,
    cells,
    takes,
    /** @param {Piles} piles @param {string[]} cards */
    holding: (piles, cards) => cells.filter((cell) => cards.includes(piles[cell][0])),
    /** @param {Piles} piles @param {string[]} row */
    runLength: (piles, row) => row.findIndex((cell) => !takes(piles, cell).includes(piles[cell][0])),
  };
}

/** @param {Options} options @returns {Rules} */
export function rules(options) {
  const { rows, cells, takes, holding, runLength } = field(options);
  const redealLimit = redealLimitOf(options);
  return {
    goal: rows.length * 12,
    redealLimit,
    legal({ piles, redeals }) {
      const moves = cells
        .filter((cell) => !piles[cell].length)
        .flatMap((gap) => holding(piles, takes(piles, gap)).map((source) => `${source}-${gap}`));
      return !moves.length && redeals < redealLimit ? ["redeal"] : moves;
    },
    apply: (position, entry) => (entry === "redeal" ? null : moveCards(position, entry)),
    placed: (piles) => rows.reduce((sum, row) => sum + runLength(piles, row), 0),
    hidden: () => 0,
  };
}
