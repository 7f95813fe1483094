/** Everyone's progress, beside your own table, and your place in its result. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Attempt } from "../types.js" */
/** @import { Race } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId } from "../../site/page.js";
import { element, named } from "../live/names.js";

/** @param {Race} race @param {string} attemptId */
function showPlace({ standings, status }, attemptId) {
  const place = document.getElementById("race-place");
  if (!place) return;
  const [label, rank, count] = place.querySelectorAll("dt, span, small");
  rank.textContent = `${standings.find(({ attempt }) => attempt === attemptId)?.rank ?? "–"}`;
  count.textContent = `/${standings.length}`;
  if (status === "finished") label.textContent = place.dataset.final ?? "";
}

/** @param {string} raceId @param {Attempt} attempt @param {Screen} screen */
export function joinTable(raceId, { id: attemptId }, { game: { goal } }) {
  /** @type {Race | undefined} */ let latest;
  // The last frame may overtake a result that was written before it.
  document.addEventListener("result", () => latest && showPlace(latest, attemptId));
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
      showPlace((latest = race), attemptId);
    },
  });
}
