/** @import { Forecast } from "../types.js" */
import { RANKS, SUITS, isFaceDown, isRed, writeMove } from "../notation.js";

export const COLUMNS = ["t1", "t2", "t3", "t4", "t5", "t6", "t7"];
export const FOUNDATIONS = ["f1", "f2", "f3", "f4"];

/** @param {string} card @param {string | undefined} top */
function fitsOn(card, top) {
  if (top === undefined) return card[0] === "K";
  return !isFaceDown(top) && isRed(top) !== isRed(card) && RANKS.indexOf(top[0]) === RANKS.indexOf(card[0]) + 1;
}

/** @type {Forecast} */
export const yukonForecast = {
  goal: 52,
  cardMoves(piles) {
    const moves = [];
    for (const from of COLUMNS) {
      for (const [index, card] of piles[from].entries()) {
        if (isFaceDown(card)) continue;
        const count = piles[from].length - index;
        const foundation = FOUNDATIONS[SUITS.indexOf(card[1])];
        if (count === 1 && RANKS[piles[foundation].length] === card[0]) {
          moves.push(writeMove({ from, count, to: foundation }));
        }
        for (const to of COLUMNS) {
          if (to !== from && fitsOn(card, piles[to].at(-1))) moves.push(writeMove({ from, count, to }));
        }
      }
    }
    return moves;
  },
  placed: (piles) => FOUNDATIONS.reduce((sum, name) => sum + piles[name].length, 0),
  hasRedeal: () => false,
  isFinal: (move) => FOUNDATIONS.includes(move.to),
};
