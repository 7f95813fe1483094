/** @import { Dealing } from "../offline/types.js" */
/** @import { Options, Piles } from "../types.js" */
import { RANKS } from "../notation.js";
import { cardsOf } from "../offline/shuffle.js";
import { emptyPiles, takeColumns } from "../shared/dealing.js";
import { FOUNDATIONS } from "../shared/rules.js";
import { COLUMNS, cellsOf } from "./rules.js";

const LAST_NUMBER = 1_000_000;

/** A classic numbered deal, which is dealt across the columns. @param {number} number @returns {Piles} */
function numberedDeal(number) {
  const cards = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const columns = emptyPiles(COLUMNS);
  for (let state = number, dealt = 0; cards.length; dealt++) {
    state = (214013 * state + 2531011) % 2 ** 31;
    const index = (state >> 16) % cards.length;
    columns[COLUMNS[dealt % COLUMNS.length]].push(cards[index]);
    cards[index] = cards[cards.length - 1];
    cards.pop();
  }
  return columns;
}

/** @param {Options} options @returns {Dealing} */
export default function (options) {
  const number = Number(options.number);
  return {
    async deal(shuffle) {
      const columns = number
        ? numberedDeal(number)
        : takeColumns(await shuffle(cardsOf(), 0), COLUMNS, (column) => [0, column < 4 ? 7 : 6]);
      return { ...columns, ...emptyPiles([...FOUNDATIONS, ...cellsOf(options)]) };
    },
    next: number ? { ...options, number: (number % LAST_NUMBER) + 1 } : undefined,
  };
}
