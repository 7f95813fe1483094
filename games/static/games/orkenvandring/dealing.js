/** @import { Dealing } from "../offline/types.js" */
/** @import { Options, Piles } from "../types.js" */
import { SUITS } from "../notation.js";
import { cardsOf } from "../offline/shuffle.js";
import { field } from "./rules.js";

/** @param {string} card */
const isNoAce = (card) => card[0] !== "A";

/** @param {Options} options @returns {Dealing} */
export default function (options) {
  const { rows, cells, runLength } = field(options);
  const deck = cardsOf(SUITS.repeat(Number(options.decks)));

  /** @param {string[][]} contents @returns {Piles} */
  const inCells = (contents) => Object.fromEntries(cells.map((cell, index) => [cell, contents[index]]));

  /** Each row gets its run, one gap, and cards to its end. @param {string[][][]} runs @param {string[]} cards */
  function layOut(runs, cards) {
    const rest = cards.map((card) => [card]);
    return inCells(runs.flatMap((run, row) => [...run, [], ...rest.splice(0, rows[row].length - 1 - run.length)]));
  }

  return {
    async deal(shuffle) {
      if (!options.aces) return inCells((await shuffle(deck, 0)).map((card) => [card].filter(isNoAce)));
      const noRuns = rows.map(() => []);
      return layOut(noRuns, await shuffle(deck.filter(isNoAce), 0));
    },
    async redeal({ piles, redeals }, shuffle) {
      const runs = rows.map((row) => row.slice(0, runLength(piles, row)).map((cell) => piles[cell]));
      const gathered = rows.flatMap((row, n) => row.slice(runs[n].length).flatMap((cell) => piles[cell]));
      return layOut(runs, options.shuffle ? await shuffle(gathered, redeals + 1) : gathered);
    },
  };
}
