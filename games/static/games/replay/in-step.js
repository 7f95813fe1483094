/** Keeps two games on one deal in step. */
/** @import { Film } from "./viewer.js" */
import { isGivingUp } from "./entries.js";

/** @typedef {{ at: number[], mark: number }} Beat The step that each game shows, at a time or a move's number. */

/** The count of moves after each entry. @param {Film} film */
export const byMove = (film) => film.steps.slice(1).map((step) => step.moves);

/** The time of each entry. Nobody waits for a player to give up. @param {Film} film */
export const byTime = ({ moves, times }) =>
  times.map((time, index) => (isGivingUp(moves[index]) ? (times[index - 1] ?? 0) : time));

/** At each beat, whichever games are due next make one entry. @param {number[][]} marks Each game's, rising. */
export function beatsOf(marks) {
  /** @type {Beat[]} */
  const beats = [{ at: marks.map(() => 0), mark: 0 }];
  for (;;) {
    const { at } = beats[beats.length - 1];
    const next = marks.map((own, side) => own[at[side]] ?? Infinity);
    const mark = Math.min(...next);
    if (mark === Infinity) return beats;
    beats.push({ at: at.map((step, side) => step + Number(next[side] === mark)), mark });
  }
}

/** How many entries two logs share before they part, or -1 if they never do. @param {string[]} a @param {string[]} b */
export const partingOf = (a, b) => (a.length > b.length ? a : b).findIndex((_, index) => a[index] !== b[index]);
