/** @import { Options, Piles, Position, Rules } from "../types.js" */
import { movesOf, writeMove } from "../notation.js";
import { buildsOn, cardsUp, columnNames, moveCards, movesFrom, safeMoves, sendUp } from "../shared/rules.js";

export const COLUMNS = columnNames(8);
const GOAL = 52;

/** @param {Options} options */
export const cellsOf = (options) => ["c1", "c2", "c3", "c4"].slice(0, Number(options.cells));

/** @param {string} pile */
export const isCell = (pile) => pile[0] === "c";

/** How many cards at the top of a pile run down in alternating colours. @param {string[]} cards */
export function runLength(cards) {
  const start = cards.findLastIndex((card, index) => !index || !buildsOn(card, cards[index - 1]));
  return start < 0 ? 0 : cards.length - start;
}

/** As many cards as could be carried one by one, by way of the empty cells and the other empty columns. @param {Piles} piles @param {string} to */
export function longestMove(piles, to) {
  const empty = Object.keys(piles).filter((name) => name !== to && !piles[name].length);
  return (1 + empty.filter(isCell).length) * 2 ** empty.filter((name) => COLUMNS.includes(name)).length;
}

/** @param {string[]} cells @returns {Rules} */
export function rules(cells) {
  const sources = [...COLUMNS, ...cells];

  /** @param {Position} position */
  function legal({ piles }) {
    const free = cells.filter((cell) => !piles[cell].length);
    const room = Object.fromEntries(COLUMNS.map((to) => [to, longestMove(piles, to)]));
    return sources.flatMap((from) => {
      const entries = [];
      for (let count = runLength(piles[from]); count > 0; count--) {
        const roomy = COLUMNS.filter((to) => count <= room[to]);
        entries.push(...movesFrom(piles, roomy, from, count, () => true));
      }
      return piles[from].length ? [...entries, ...free.map((cell) => writeMove(from, 1, cell))] : [];
    });
  }

  /** One cell or column is as good as another, so positions that differ only in their order become one. @param {Position} position */
  function inOrder({ piles, redeals }) {
    const sorted = { ...piles };
    for (const names of [COLUMNS, cells]) {
      const contents = names.map((name) => piles[name]).sort((a, b) => ((a[0] ?? "") < (b[0] ?? "") ? -1 : 1));
      for (const [n, name] of names.entries()) sorted[name] = contents[n];
    }
    return { piles: sorted, redeals };
  }

  return {
    goal: GOAL,
    redealLimit: 0,
    legal,
    apply: moveCards,
    placed: cardsUp,
    hidden: () => 0,
    safe: (piles) => safeMoves(piles, sources),
    finish(start) {
      const { entries, position } = sendUp(start, sources);
      return cardsUp(position.piles) === GOAL ? entries : null;
    },
    successors(position) {
      const spare = cells.filter((cell) => !position.piles[cell].length).slice(1);
      const entries = legal(position).filter((entry) => !spare.includes(movesOf(entry)[0].to));
      return entries.map((entry) => inOrder(moveCards(position, entry)));
    },
  };
}
