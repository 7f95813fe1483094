/** @import { Dealing } from "../offline/types.js" */
import { cardsOf } from "../offline/shuffle.js";
import { emptyPiles, takeColumns } from "../shared/dealing.js";
import { FOUNDATIONS } from "../shared/rules.js";
import { COLUMNS } from "./rules.js";

/** @returns {Dealing} */
export default () => ({
  async deal(shuffle) {
    const cards = await shuffle(cardsOf(), 0);
    return { ...takeColumns(cards, COLUMNS, (column) => [column, column ? 5 : 1]), ...emptyPiles(FOUNDATIONS) };
  },
});
