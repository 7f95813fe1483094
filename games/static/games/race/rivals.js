/** Everyone's progress, beside your own table. */
/** @import { Race } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId } from "../../site/page.js";
import { element, named } from "../live/names.js";

/** @param {string} raceId @param {string} attemptId @param {number} goal */
export function showRivals(raceId, attemptId, goal) {
  new Connection(`/ws/v1/races/${raceId}`, {
    /** @param {Race} race */
    message(race) {
      const rows = race.standings.map(({ rank, player, attempt, placed }) =>
        element(
          "li",
          { className: attempt === attemptId ? "own" : "" },
          element("span", {}, `${rank ?? "–"}. `, ...named(player)),
          element("b", {}, `${placed}`),
          element("progress", { max: goal, value: placed, ariaHidden: "true" }),
        ),
      );
      byId("rivals").replaceChildren(...rows);
    },
  });
}
