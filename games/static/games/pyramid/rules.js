/** @import { Options, Piles, Position, Rules } from "../types.js" */
import { isUnseen, rankOf, showsFace, turnedUp } from "../notation.js";
import { moveCards, redealLimitOf } from "../shared/rules.js";
import { stockWords, turnedOver } from "../shared/stock.js";

export const TOTAL = 13;
export const PLACES = Array.from({ length: 28 }, (_, n) => `p${n + 1}`);
export const ROWS = [1, 2, 3, 4, 5, 6, 7].map((row) => PLACES.slice((row * (row - 1)) / 2, (row * (row + 1)) / 2));
/** In the order in which a pair is written. */
export const SOURCES = [...PLACES, "w", "s"];

const COVERED_BY = new Map(ROWS.flatMap((row, r) => row.map((name, n) => [name, ROWS[r + 1]?.slice(n, n + 2)])));

/** @param {Piles} piles @param {string} pile */
export const isCovered = (piles, pile) => COVERED_BY.get(pile)?.some((name) => piles[name].length) ?? false;

/** What a pile's top card is worth, or NaN where there is none to read. @param {Piles} piles @param {string} pile */
export function worthOf(piles, pile) {
  const top = piles[pile].at(-1);
  return showsFace(top) ? rankOf(top) : NaN;
}

/** @param {Piles} piles */
const freePiles = (piles) => SOURCES.filter((pile) => piles[pile].length && !isCovered(piles, pile));

/** @param {Piles} piles */
const cardMoves = (piles) =>
  freePiles(piles).flatMap((one, n, free) => {
    const lacking = TOTAL - worthOf(piles, one);
    if (lacking === 0) return `${one}-f1`;
    return free.slice(n + 1).flatMap((other) => (worthOf(piles, other) === lacking ? `${one}+${other}` : []));
  });

/** @param {Position} position @param {string} entry @returns {Position} */
function apply(position, entry) {
  if (entry === "draw") return moveCards(position, "s-w");
  if (entry === "redeal") {
    const { piles, redeals } = turnedOver(position);
    return { piles: { ...piles, s: [...piles.s.slice(0, -1), ...piles.s.slice(-1).map(turnedUp)] }, redeals };
  }
  const named = entry.split(/[-+]/);
  return SOURCES.filter((pile) => named.includes(pile)).reduce((at, pile) => moveCards(at, `${pile}-f1`), position);
}

/** Whether a card could leave the pyramid, were the whole of the stock and the waste in reach. @param {Piles} piles */
function hasAnyPartner(piles) {
  const free = freePiles(piles).filter((pile) => PLACES.includes(pile));
  const cards = [...free, "w", "s"].flatMap((pile) => piles[pile]);
  const worths = [0, ...cards.map(turnedUp).map(rankOf)];
  return free.some((pile) => worths.includes(TOTAL - worthOf(piles, pile)));
}

/** @param {Options} options @returns {Rules} */
export function rules(options) {
  const redealLimit = redealLimitOf(options);
  /** @param {Position} position */
  const legal = (position) => [...cardMoves(position.piles), ...stockWords(position, redealLimit)];
  return {
    goal: PLACES.length,
    redealLimit,
    legal,
    apply,
    placed: (piles) => PLACES.filter((name) => !piles[name].length).length,
    hidden: () => 0,
    successors(position) {
      if (position.piles.s.some(isUnseen)) return [null];
      return hasAnyPartner(position.piles) ? legal(position).map((entry) => apply(position, entry)) : [];
    },
  };
}
