/**
 * Cards and entries as text. A view shows `4D` or `??`. What the player knows is richer: `*4D` is face down but has
 * been seen, `*?7` is the seventh card that has not, and `?7` is that card turned up, with its face still on its way.
 */
/** @import { Move, Progress } from "./types.js" */

export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";
export const UNKNOWN = "??";

/** @param {string} card */
export const isFaceDown = (card) => card === UNKNOWN || card[0] === "*";

/** @param {string} card */
export const isUnseen = (card) => card.includes("?");

/** Whether there is a card, with a face to read. @param {string | undefined} card @returns {card is string} */
export const showsFace = (card) => card !== undefined && card[0] !== "*" && card[0] !== "?";

/** @param {string} card */
export const turnedUp = (card) => (card[0] === "*" ? card.slice(1) : card);

/** @param {string} card */
export const turnedDown = (card) => `*${turnedUp(card)}`;

/** As a view has it. @param {string} card */
export const masked = (card) => (showsFace(card) ? card : UNKNOWN);

/** From 1 for an ace to 13 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const isRed = (card) => card[1] === "H" || card[1] === "D";

/** The card so many ranks along in the same suit, if there is one. @param {string} card @param {number} step */
export function along(card, step) {
  const rank = RANKS[RANKS.indexOf(card[0]) + step];
  return rank ? rank + card[1] : null;
}

/** @param {string} from @param {number} count @param {string} to */
export const writeMove = (from, count, to) => (count === 1 ? `${from}-${to}` : `${from}:${count}-${to}`);

/** @param {string} entry */
export const isPair = (entry) => entry.includes("+");

/** The ways to make an entry by hand: none for a word, and for a pair either card onto the other. @param {string} entry @returns {Move[]} */
export function movesOf(entry) {
  const match = /^([a-z]\d*)(?::(\d+))?[-+]([a-z]\d*)$/.exec(entry);
  if (!match) return [];
  const move = { entry, from: match[1], count: Number(match[2] ?? 1), to: match[3] };
  return isPair(entry) ? [move, { ...move, from: move.to, to: move.from }] : [move];
}

/** @param {Progress} view */
export const isOver = (view) => view.status === "won" || view.status === "lost";
