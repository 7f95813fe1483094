/** @import { Dealing } from "../offline/types.js" */
/** @import { Options } from "../types.js" */
import { SUITS } from "../notation.js";
import { cardsOf } from "../offline/shuffle.js";
import { asStock, emptyPiles, takeColumns } from "../shared/dealing.js";
import { COLUMNS, FINISHED } from "./rules.js";

/** @param {Options} options @returns {Dealing} */
export default (options) => ({
  async deal(shuffle) {
    const suits = SUITS.slice(0, Number(options.suits));
    const cards = await shuffle(cardsOf(suits.repeat(FINISHED.length / suits.length)), 0);
    const columns = takeColumns(cards, COLUMNS, (column) => [column < 4 ? 5 : 4, 1]);
    return { ...columns, ...emptyPiles(FINISHED), s: asStock(cards) };
  },
});
