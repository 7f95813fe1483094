/** The projector's list of players: as large as their number allows, and in pages when they are many. */
/** @import { Player } from "../live/names.js" */
import { byId, element } from "../../site/page.js";
import { named } from "../live/names.js";

/** @typedef {{ player: Player, rank?: number | null, figure?: string, note?: string, share?: number }} Row */

const FEWEST_ROWS = 6;
const ROWS = 10;
const MOST_ROWS = 15;

/** How many of so many are shown at once. @param {number} count @param {number} columns The most there is room for. */
export const roomFor = (count, columns) => (count <= columns * MOST_ROWS ? count : columns * ROWS);

/**
 * The rows of one page. With two columns the leaders keep the first, and the rest take turns in the second.
 * @template T @param {T[]} rows @param {number} page Counts up for ever. @param {number} columns
 */
export function pageOf(rows, page, columns) {
  const room = roomFor(rows.length, columns);
  const fixed = room < rows.length ? room - ROWS : room;
  const first = fixed + ROWS * (page % Math.ceil((rows.length - fixed) / ROWS) || 0);
  return [...rows.slice(0, fixed), ...rows.slice(first, first + ROWS)];
}

/** @param {Row} row */
function item({ player, rank, figure = "", note = "", share = 0 }) {
  const made = element(
    "li",
    {},
    element("span", { className: "rank" }, rank === undefined ? "" : `${rank ?? "–"}`),
    element("span", { className: "name" }, ...named(player)),
    element("small", {}, note),
    element("b", {}, figure),
  );
  made.style.setProperty("--share", `${100 * share}%`);
  return made;
}

/** @param {Row[]} rows @param {number} room What a full page holds. @param {number} mostColumns */
export function showRows(rows, room, mostColumns) {
  const columns = room > ROWS ? mostColumns : 1;
  const list = byId("rows");
  list.style.setProperty("--columns", `${columns}`);
  list.style.setProperty("--rows", `${Math.max(FEWEST_ROWS, Math.ceil(room / columns))}`);
  list.replaceChildren(...rows.map(item));
}

/** A thin bar for each player, where there is no room for all their names. @param {number[]} shares */
export function showSkyline(shares) {
  const skyline = byId("skyline");
  skyline.hidden = !shares.length;
  while (skyline.children.length > shares.length) skyline.lastChild?.remove();
  for (const [index, share] of shares.entries()) {
    const bar = skyline.children[index] ?? skyline.appendChild(element("i", {}));
    /** @type {HTMLElement} */ (bar).style.height = `${100 * share}%`;
  }
}
