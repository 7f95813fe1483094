import { gettext } from "../../site/text.js";

/** @typedef {{ id: string, name: string, bot: boolean }} Player */

/** A name that cannot reorder the text around it, and the mark that a bot always carries. @param {Omit<Player, "id">} player */
export function named({ name, bot }) {
  const mark = Object.assign(document.createElement("span"), { className: "badge", textContent: gettext("bot") });
  return [Object.assign(document.createElement("bdi"), { textContent: name }), ...(bot ? [" ", mark] : [])];
}
