/** A match's two sides, as bars. */
/** @import { Side } from "./types.js" */
import { gettext } from "../../site/text.js";
import { showBars } from "../heat/bars.js";

/** @param {Side} side */
export const isPlaying = ({ progress }) => progress?.status === "playing" || progress?.status === "stuck";

/** A frame is the same in every language, so a robot is named here. @param {Side} side */
export function playerOf({ level, player }) {
  const robots = { novice: gettext("Novice"), club: gettext("Club"), master: gettext("Master") };
  return player ?? { name: level ? robots[level] : gettext("A former player"), bot: false };
}

/** @param {Side} side */
function markOf({ kind, player }) {
  const person = player?.bot ? gettext("bot") : gettext("person");
  return { person, recording: gettext("recording"), robot: gettext("robot") }[kind];
}

/** They keep their places, with the viewer first. @param {HTMLElement} list @param {Side[]} sides @param {Side | undefined} own @param {number} goal */
export function showSides(list, sides, own, goal) {
  const bars = (own ? [own, ...sides.filter((side) => side !== own)] : sides).map((side) => ({
    player: playerOf(side),
    placed: side.progress?.placed ?? 0,
    own: side === own,
    mark: side === own ? "" : markOf(side),
  }));
  showBars(list, bars, goal);
}
