/** @import { Dealing } from "../offline/types.js" */
import { cardsOf } from "../offline/shuffle.js";
import { asStock, emptyPiles, takeColumns } from "../shared/dealing.js";
import { FOUNDATIONS } from "../shared/rules.js";
import { COLUMNS } from "./rules.js";

/** @returns {Dealing} */
export default () => ({
  async deal(shuffle) {
    const cards = await shuffle(cardsOf(), 0);
    const columns = takeColumns(cards, COLUMNS, (column) => [column, 1]);
    return { ...columns, ...emptyPiles(FOUNDATIONS), s: asStock(cards), w: [] };
  },
});
