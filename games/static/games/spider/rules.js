/** @import { Piles, Position, Rules } from "../types.js" */
import { RANKS, along, isUnseen, movesOf, rankOf, showsFace, turnedUp, writeMove } from "../notation.js";
import { columnNames, faceDownIn, moveCards } from "../shared/rules.js";

export const COLUMNS = columnNames(10);
export const FINISHED = Array.from({ length: 8 }, (_, n) => `f${n + 1}`);

/** How many cards run down in one suit. @param {string[]} column */
export function runOnTop(column) {
  if (!showsFace(column.at(-1))) return 0;
  let count = 1;
  while (count < column.length && column.at(-count - 1) === along(column[column.length - count], 1)) count += 1;
  return count;
}

/** 2 if the card follows the column's top card in suit, 1 if only in rank, and else 0. @param {string} card @param {string[]} column */
export function bond(card, column) {
  const top = column.at(-1);
  if (!showsFace(top) || rankOf(top) !== rankOf(card) + 1) return 0;
  return top[1] === card[1] ? 2 : 1;
}

/** The empty columns that keep the stock from dealing. @param {Piles} piles */
export const columnsToFill = (piles) =>
  COLUMNS.flatMap((name) => piles[name]).length < COLUMNS.length ? [] : COLUMNS.filter((name) => !piles[name].length);

/** @param {Piles} piles */
export const rowsLeft = (piles) => piles.s.length / COLUMNS.length;

/** @param {Position} position @returns {Position} */
function dealtRow({ piles, redeals }) {
  const columns = COLUMNS.map((name, n) => [name, [...piles[name], turnedUp(piles.s[piles.s.length - 1 - n])]]);
  return { piles: { ...piles, ...Object.fromEntries(columns), s: piles.s.slice(0, -COLUMNS.length) }, redeals };
}

/** @param {Position} position */
function withoutFinishedRuns(position) {
  for (const name of COLUMNS) {
    const { piles } = position;
    const home = runOnTop(piles[name]) === RANKS.length && FINISHED.find((pile) => !piles[pile].length);
    if (home) position = moveCards(position, writeMove(name, RANKS.length, home));
  }
  return position;
}

/** @param {Position} position */
function legal({ piles }) {
  const entries = [];
  for (const from of COLUMNS) {
    for (let count = runOnTop(piles[from]); count > 0; count -= 1) {
      const lead = piles[from][piles[from].length - count];
      for (const to of COLUMNS)
        if (!piles[to].length || bond(lead, piles[to])) entries.push(writeMove(from, count, to));
    }
  }
  return piles.s.length && !columnsToFill(piles).length ? [...entries, "draw"] : entries;
}

/** @param {Position} position @param {string} entry */
const apply = (position, entry) =>
  withoutFinishedRuns(entry === "draw" ? dealtRow(position) : moveCards(position, entry));

/** @type {Rules} */
export const rules = {
  goal: FINISHED.length * RANKS.length,
  redealLimit: 0,
  legal,
  apply,
  placed: (piles) => FINISHED.reduce((sum, name) => sum + piles[name].length, 0),
  hidden: (piles) => faceDownIn(piles, COLUMNS),
  leavingFace: (column) => (column.length < RANKS.length ? null : along(column[column.length - 2], -1)),
  successors(position) {
    const { piles } = position;
    // An empty column can always be filled, so the stock's unseen cards are never out of reach.
    if (piles.s.some(isUnseen)) return [null];
    // With nothing left to deal, no rule tells one column from another.
    const firstEmpty = COLUMNS.find((name) => !piles[name].length);
    /** @param {string} entry */
    const isNeedless = (entry) =>
      movesOf(entry).some(
        ({ from, count, to }) => !piles[to].length && (to !== firstEmpty || count === piles[from].length),
      );
    return legal(position)
      .filter((entry) => piles.s.length || !isNeedless(entry))
      .map((entry) => apply(position, entry));
  },
};
