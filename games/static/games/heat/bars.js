/** A bar of progress for each rival. The viewer's own is among them however large the field, and stays in sight. */
/** @import { Player } from "../live/names.js" */
import { element } from "../../site/page.js";
import { gettext } from "../../site/text.js";

/**
 * @typedef {object} Bar
 * @property {Pick<Player, "name" | "bot">} player
 * @property {number} placed
 * @property {number | null} [rank]
 * @property {boolean} [own]
 * @property {string} [mark] What kind of rival it is. It stands first, where a long name cannot push it out.
 */

const LEADERS = 8;

/** @param {Bar} bar @param {number} goal */
function item({ player, placed, rank, own, mark = player.bot ? gettext("bot") : "" }, goal) {
  const badge = mark ? [element("span", { className: "badge" }, mark), " "] : [];
  return element(
    "li",
    { className: own ? "own" : "" },
    element("span", {}, rank ? `${rank}. ` : "", ...badge, own ? gettext("You") : element("bdi", {}, player.name)),
    element("b", {}, `${placed}`),
    element("progress", { max: goal, value: placed, ariaHidden: "true" }),
  );
}

/** Shows the leaders, the viewer and their neighbours. @param {HTMLElement} list @param {Bar[]} bars Best first. @param {number} goal */
export function showBars(list, bars, goal) {
  const own = bars.findIndex((bar) => bar.own);
  const shown = bars.filter((_, place) => place < LEADERS || Math.abs(place - own) <= 1);
  list.replaceChildren(...shown.map((bar) => item(bar, goal)));
}
