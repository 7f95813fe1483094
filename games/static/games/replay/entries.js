/** A log's entries as a player would tell of them. */
/** @import { Game } from "../types.js" */
/** @import { Film } from "./viewer.js" */
import { gettext } from "../../site/text.js";
import { capitalised, entryInWords } from "../words.js";

// A think is long if it took this many milliseconds, and this many times the player's usual one.
const LONG_THINK = 8000;
const TIMES_THE_USUAL = 4;

/** Whether it ends the game without moving a card. @param {string | undefined} entry */
export const isGivingUp = (entry) => entry === "resign" || entry === "timeout";

/** @param {Game} game @param {Film} film @param {number} index */
export function entryAt(game, { moves, steps }, index) {
  /** @type {Record<string, string>} */
  const words = {
    undo: gettext("Took a move back"),
    hint: gettext("Asked for a hint"),
    resign: gettext("Gave up"),
    timeout: gettext("Out of time"),
  };
  return words[moves[index]] ?? capitalised(entryInWords(game, steps[index].piles, moves[index]));
}

/** For each entry, the wait before it if that was long, and else 0. @param {number[]} times */
export function longThinks(times) {
  const waits = times.map((time, index) => time - (times[index - 1] ?? 0));
  const usual = [...waits].sort((a, b) => a - b)[(waits.length - 1) >> 1];
  return waits.map((wait) => (wait >= Math.max(LONG_THINK, TIMES_THE_USUAL * usual) ? wait : 0));
}
