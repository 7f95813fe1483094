/** Where a tournament has got to, and the words that all its pages have for that. */
/** @import { Line, Racer, Tournament } from "./types.js" */
import { clock } from "../../site/page.js";
import { gettext, ngettext } from "../../site/text.js";

/** @param {Tournament} tournament */
export function stageOf({ rounds }) {
  const running = rounds.find(({ status }) => status === "running");
  const closed = rounds.filter(({ status }) => status === "finished").at(-1);
  return { running, closed, next: running ? undefined : rounds.find(({ status }) => status === "waiting") };
}

/** @param {Racer} racer */
export const isPlaying = ({ status }) => status === "playing" || status === "stuck";

/** @param {number} count */
export const playersInWords = (count) => ngettext("{count} player", "{count} players", count);

/** @param {number} count */
export const pointsInWords = (count) => ngettext("{count} point", "{count} points", count);

/** What parted a line from others with the same points, if anything. @param {Line} line @param {Line[]} table */
export function tieInWords({ decided_by, first_places, milliseconds, points }, table) {
  if (!decided_by) return "";
  const firsts = ngettext("{count} first place", "{count} first places", first_places);
  if (decided_by === "first_places") return firsts;
  const level = table.filter((other) => other.points === points);
  const looksEqual = level.some(
    (other) => other.milliseconds !== milliseconds && clock(other.milliseconds) === clock(milliseconds),
  );
  const time = clock(milliseconds) + (looksEqual ? `.${`${milliseconds % 1000}`.padStart(3, "0")}` : "");
  const total = gettext("total time {time}", { time });
  return level.some((other) => other.first_places !== first_places) ? `${firsts} · ${total}` : total;
}

/** A status is read out whenever it is set. @param {HTMLElement} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
