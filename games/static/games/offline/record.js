/** @import { Saved } from "./types.js" */

/** Makes a link download the game, in the form that "Check a record" reads. @param {Element} link @param {Saved} saved */
export function offerRecord(link, { key, game, options, seed, moves }) {
  const record = JSON.stringify({ format: 1, game, options, seed, moves });
  link.setAttribute("href", `data:application/json,${encodeURIComponent(record)}`);
  link.setAttribute("download", `kabal-${game}-${key.slice(0, 8)}.json`);
}
