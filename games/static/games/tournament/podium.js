/** @import { Tournament } from "./types.js" */
import { element } from "../../site/page.js";
import { named } from "../live/names.js";
import { pointsInWords, tieInWords } from "./stage.js";

/** Ties may put more than three on it. */
const MOST = 5;

/** @param {HTMLElement} list @param {Tournament} tournament */
export function showPodium(list, { standings, status }) {
  const best = status === "finished" ? standings.filter(({ rank, points }) => rank <= 3 && points) : [];
  const steps = best.slice(0, MOST).map((line) => {
    const step = element(
      "span",
      { className: "step" },
      element("b", {}, `${line.rank}`),
      element("span", {}, pointsInWords(line.points)),
      element("small", {}, tieInWords(line, standings)),
    );
    return element("li", { className: `rank-${line.rank}` }, element("strong", {}, ...named(line.player)), step);
  });
  list.replaceChildren(...steps);
  list.hidden = !steps.length;
}
