/** @import { Dealing } from "../offline/types.js" */
import { cardsOf } from "../offline/shuffle.js";
import { asStock, takeColumns } from "../shared/dealing.js";
import { PLACES } from "./rules.js";

/** @returns {Dealing} */
export default () => ({
  async deal(shuffle) {
    const cards = await shuffle(cardsOf(), 0);
    const places = takeColumns(cards, PLACES, () => [0, 1]);
    return { ...places, w: [], s: [...asStock(cards.slice(1)), cards[0]], f1: [] };
  },
});
