/** @import { Options, Piles, Position, Rules } from "../types.js" */
import { isUnseen, movesOf, rankOf } from "../notation.js";
import {
  FOUNDATIONS,
  cardsUp,
  columnMoves,
  columnNames,
  faceDownIn,
  foundationFor,
  isIdle,
  mayBeNeeded,
  moveCards,
  movesFrom,
  redealLimitOf,
  safeMoves,
  sendUp,
} from "../shared/rules.js";
import { drawn, stockWords, turnedOver } from "../shared/stock.js";

export const COLUMNS = columnNames(7);
const GOAL = 52;

/** @param {Piles} piles */
const wasteMoves = (piles) => movesFrom(piles, COLUMNS, "w");

/** @param {Piles} piles */
const tableMoves = (piles) => [
  ...columnMoves(piles, COLUMNS),
  ...FOUNDATIONS.flatMap((from) => movesFrom(piles, COLUMNS, from)),
];

/** A card that is up may come back to carry a lower one, and then needs this one to lie on. @param {Piles} piles @param {string} card */
export const isNeeded = (piles, card) =>
  mayBeNeeded(piles, card) || FOUNDATIONS.some((name) => piles[name].length < rankOf(card) - 2);

/** @param {Options} options @returns {Rules} */
export function rules(options) {
  const turned = Number(options.draw);
  const redealLimit = redealLimitOf(options);

  /** @param {Position} position @param {string} entry @returns {Position} */
  function apply(position, entry) {
    if (entry === "draw") return drawn(position, turned);
    return entry === "redeal" ? turnedOver(position) : moveCards(position, entry);
  }

  /** Each way that the stock can lie after tapping it, nearest first, with the taps. @param {Position} position */
  function* turnsOfStock(position) {
    /** @type {string[]} */
    let entries = [];
    for (const met = new Set(); !met.has(position.piles.w.length);) {
      met.add(position.piles.w.length);
      yield { position, entries };
      const [word] = stockWords(position, redealLimit);
      if (!word) return;
      [position, entries] = [apply(position, word), [...entries, word]];
    }
  }

  /** Sends up what can go, and taps on to the next card that can. @param {Position} start */
  function finish(start) {
    if (faceDownIn(start.piles, COLUMNS)) return null;
    // With every card in reach at any time, the order of the unseen ones cannot matter.
    if ([...start.piles.s, ...start.piles.w].some(isUnseen) && (turned > 1 || redealLimit < Infinity)) return null;
    const line = [];
    for (let from = start; ;) {
      const { entries, position } = sendUp(from, [...COLUMNS, "w"]);
      line.push(...entries);
      if (cardsUp(position.piles) === GOAL) return line;
      const turn = [...turnsOfStock(position)].find(
        ({ position: { piles } }) => piles.w.some(isUnseen) || foundationFor(piles, piles.w.at(-1)),
      );
      if (!turn) return null;
      line.push(...turn.entries);
      from = turn.position;
      if (from.piles.w.some(isUnseen)) return line;
    }
  }

  return {
    goal: GOAL,
    redealLimit,
    legal: (position) => [
      ...tableMoves(position.piles),
      ...wasteMoves(position.piles),
      ...stockWords(position, redealLimit),
    ],
    apply,
    placed: cardsUp,
    hidden: (piles) => faceDownIn(piles, COLUMNS),
    // Where several are drawn, taking any card from the waste changes which ones the next pass shows.
    safe: (piles) => safeMoves(piles, turned > 1 ? COLUMNS : [...COLUMNS, "w"], isNeeded),
    finish,
    // Taps on the stock can always wait until the card that they bring is played, so the two count as one step.
    successors(position) {
      if (position.piles.s.some(isUnseen)) return [null];
      const onTable = tableMoves(position.piles).filter((entry) => !isIdle(position.piles, movesOf(entry)[0]));
      return [
        ...onTable.map((entry) => moveCards(position, entry)),
        ...[...turnsOfStock(position)].flatMap((turn) =>
          wasteMoves(turn.position.piles).map((entry) => moveCards(turn.position, entry)),
        ),
      ];
    },
  };
}
