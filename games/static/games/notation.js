/** @import { Move, Progress } from "./types.js" */

export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";
export const UNKNOWN = "??";

/** Face down, as a player (`??`) or as a record (`*4D`) has it. @param {string} card */
export const isFaceDown = (card) => card === UNKNOWN || card[0] === "*";

/** @param {string} card */
export const isRed = (card) => card[1] === "H" || card[1] === "D";

/** The card so many ranks along in the same suit, if there is one. @param {string} card @param {number} step */
export function along(card, step) {
  const rank = RANKS[RANKS.indexOf(card[0]) + step];
  return rank ? rank + card[1] : null;
}

/** @param {Move} move */
export const writeMove = ({ from, count, to }) => (count === 1 ? `${from}-${to}` : `${from}:${count}-${to}`);

/** @param {string} entry @returns {Move | null} Null for a word such as `undo`. */
export function readMove(entry) {
  const match = /^([a-z]\d+)(?::(\d+))?-([a-z]\d+)$/.exec(entry);
  return match && { from: match[1], count: Number(match[2] ?? 1), to: match[3] };
}

/** @param {string[]} entries @returns {Move[]} */
export const cardMovesIn = (entries) => entries.flatMap((entry) => readMove(entry) ?? []);

/** @param {Progress} view */
export const isOver = (view) => view.status === "won" || view.status === "lost";
