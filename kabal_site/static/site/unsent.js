/** Moves that the server has yet to confirm. Each page keeps its own line, so no tab overwrites another's. */
import { request } from "./api.js";
import { shelf } from "./store.js";
import { gettext } from "./text.js";

/**
 * @typedef {{ after: number, moves: string[] }} Line
 * @typedef {Line & { key: string, attempt: string, player: string, ranked: boolean, at: number }} Unsent
 */

export const unsent = shelf("waiting");
/** Begins the keys of this page's lines. */
export const THIS_PAGE = `${Math.random()}:`;

/** A hint that is sent late would be charged and never seen. @param {string[]} moves */
export const withoutHints = (moves) => moves.filter((entry) => entry !== "hint");

/**
 * For a line that is out of date. If only because a hint arrived after all, this gives its moves with the hint in place.
 * @param {{ id: string, clean: boolean }} attempt @param {Line} line
 * @returns {Promise<string[] | null>} It throws if the log cannot be had.
 */
export async function withStoredHints({ id, clean }, line) {
  if (clean) return null;
  const { moves: log } = await (await request("GET", `/attempts/${id}/steps?start=${line.after}`)).json();
  const [stored, ours] = [withoutHints(log), withoutHints(line.moves)];
  const agree = stored.every((entry, n) => entry === (ours[n] ?? entry));
  return agree && stored.length < log.length ? [...log, ...ours.slice(stored.length)] : null;
}

/** Why a line is out of date. A ranked game has its seed once the deal has closed. @param {any} attempt */
export function whyTooLate({ ranked, seed, status }) {
  if (ranked && seed) return gettext("The deal closed before your last moves arrived, so they do not count.");
  return ["won", "lost"].includes(status)
    ? gettext("The game ended before your last moves arrived, so they do not count.")
    : gettext("The game has moved on in another window, so your last moves do not count.");
}
