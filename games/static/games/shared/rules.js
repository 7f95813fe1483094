/** Parts of rules that several games have: columns, and a foundation for each suit. */
/** @import { Move, Options, Piles, Position } from "../types.js" */
import { SUITS, isFaceDown, isRed, movesOf, rankOf, showsFace, turnedUp, writeMove } from "../notation.js";

export const FOUNDATIONS = ["f1", "f2", "f3", "f4"];

/** @param {number} count */
export const columnNames = (count) => Array.from({ length: count }, (_, index) => `t${index + 1}`);

/** @param {string} pile */
export const isColumn = (pile) => pile[0] === "t";

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/** @param {Options} options */
export const redealLimitOf = ({ redeals }) => (redeals === "unlimited" ? Infinity : Number(redeals));

/** Moves cards, and turns up what that uncovers. @param {Position} position @param {string} entry @returns {Position} */
export function moveCards({ piles, redeals }, entry) {
  const [{ from, count, to }] = movesOf(entry);
  const left = piles[from].slice(0, -count);
  if (left.length) left[left.length - 1] = turnedUp(left[left.length - 1]);
  return { piles: { ...piles, [from]: left, [to]: [...piles[to], ...piles[from].slice(-count)] }, redeals };
}

/** @param {string} card */
const isKing = (card) => card[0] === "K";

/** Down in alternating colours, or where there is no card, one that `starts` a column. @param {string} card @param {string | undefined} top */
export function buildsOn(card, top, starts = isKing) {
  if (top === undefined) return starts(card);
  return showsFace(top) && isRed(top) !== isRed(card) && rankOf(top) === rankOf(card) + 1;
}

/** The foundation that takes this card now, if one does. @param {Piles} piles @param {string | undefined} card */
export function foundationFor(piles, card) {
  if (!showsFace(card)) return undefined;
  const foundation = FOUNDATIONS[SUITS.indexOf(card[1])];
  return piles[foundation].length + 1 === rankOf(card) ? foundation : undefined;
}

/** The moves of the card so many from the top, with all that lies on it. @param {Piles} piles @param {string[]} columns @param {string} from */
export function movesFrom(piles, columns, from, count = 1, starts = isKing) {
  const card = piles[from].at(-count);
  if (!showsFace(card)) return [];
  const foundation = count === 1 ? foundationFor(piles, card) : undefined;
  const targets = columns.filter((to) => to !== from && buildsOn(card, piles[to].at(-1), starts));
  return (foundation ? [foundation, ...targets] : targets).map((to) => writeMove(from, count, to));
}

/** The moves of every face-up card in the columns. @param {Piles} piles @param {string[]} columns */
export const columnMoves = (piles, columns) =>
  columns.flatMap((from) =>
    piles[from].flatMap((_, index) => movesFrom(piles, columns, from, piles[from].length - index)),
  );

/** Whether a move only takes a whole column to an empty one. @param {Piles} piles @param {Move} move */
export const isIdle = (piles, { from, count, to }) =>
  isColumn(from) && isColumn(to) && piles[from].length === count && !piles[to].length;

/** Whether a card that could lie on this one is not up yet. @param {Piles} piles @param {string} card */
export const isAwaited = (piles, card) =>
  FOUNDATIONS.some((name, n) => isRed(`A${SUITS[n]}`) !== isRed(card) && piles[name].length < rankOf(card) - 1);

/** Where only runs move, an ace goes up as soon as it can move at all, so it needs no two. @param {Piles} piles @param {string} card */
export const mayBeNeeded = (piles, card) => rankOf(card) > 2 && isAwaited(piles, card);

/** The top cards that can go up, lowest first. @param {Piles} piles @param {string[]} sources */
const waysUp = (piles, sources) =>
  sources
    .flatMap((from) => [foundationFor(piles, piles[from].at(-1)) ?? []].flat().map((to) => ({ from, to })))
    .sort((a, b) => piles[a.to].length - piles[b.to].length);

/** The moves that send up a card which nothing needs. @param {Piles} piles @param {string[]} sources */
export const safeMoves = (piles, sources, isNeeded = mayBeNeeded) =>
  waysUp(piles, sources)
    .filter(({ from }) => !isNeeded(piles, piles[from].at(-1) ?? ""))
    .map(({ from, to }) => writeMove(from, 1, to));

/** @param {Piles} piles */
export const cardsUp = (piles) => FOUNDATIONS.reduce((sum, name) => sum + piles[name].length, 0);

/** @param {Piles} piles @param {string[]} columns */
export const faceDownIn = (piles, columns) =>
  columns.reduce((sum, name) => sum + piles[name].filter(isFaceDown).length, 0);

/** Sends up all that will go from these piles, lowest cards first. @param {Position} position @param {string[]} sources */
export function sendUp(position, sources) {
  const entries = [];
  for (;;) {
    const [lowest] = waysUp(position.piles, sources);
    if (!lowest) return { entries, position };
    entries.push(writeMove(lowest.from, 1, lowest.to));
    position = moveCards(position, entries[entries.length - 1]);
  }
}
