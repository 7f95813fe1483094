/** The list on a tournament's page: who has joined, the round as it goes, or the table. */
/** @import { Player } from "../live/names.js" */
/** @import { Line, Round, Tournament } from "./types.js" */
import { byId, element } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { named } from "../live/names.js";
import { isPlaying, stageOf, tieInWords } from "./stage.js";

/** @typedef {{ rank?: number | null, player: Player, notes: string[], figure: number | string }} Row */

/** @param {Line} line @param {Line[]} table @returns {Row} */
function inTable(line, table) {
  const gains = line.rounds.map((points) => points ?? gettext("did not play")).join(" · ");
  const tie = tieInWords(line, table);
  const notes = [
    gains,
    tie && gettext("Tie decided by: {figures}", { figures: tie }),
    line.left ? gettext("has left") : "",
  ];
  return { ...line, notes, figure: line.points };
}

/** @param {Round["standings"][number]} racer @returns {Row} */
const inRound = (racer) => ({
  player: racer.player,
  rank: racer.played ? racer.rank : null,
  notes: [isPlaying(racer) ? gettext("playing") : gettext("done")],
  figure: racer.placed,
});

/** @param {Tournament} tournament @returns {[string, string, Row[]]} The heading, that of the last column, and the rows. */
function listOf(tournament) {
  const { running, closed } = stageOf(tournament);
  const table = tournament.standings;
  if (running) return [gettext("This round"), gettext("Placed"), running.standings.map(inRound)];
  if (closed) return [gettext("Overall table"), gettext("Points"), table.map((line) => inTable(line, table))];
  return [gettext("Players"), "", table.map(({ player }) => ({ player, notes: [], figure: 0 }))];
}

/** @param {Tournament} tournament @param {string | null} me */
export function showStandings(tournament, me) {
  const [title, heading, rows] = listOf(tournament);
  byId("standings").hidden = !rows.length;
  byId("standings").classList.toggle("names", !heading);
  byId("standings").classList.toggle("running", Boolean(stageOf(tournament).running));
  byId("standings-title").textContent = title;
  byId("figure").textContent = heading;
  byId("rows").replaceChildren(
    ...rows.map(({ rank, player, notes, figure }) =>
      element(
        "tr",
        { className: player.id === me ? "mine" : "" },
        element("td", { className: "place" }, `${rank ?? "–"}`),
        element(
          "th",
          { className: "who", scope: "row" },
          ...named(player),
          ...notes.filter(Boolean).map((note) => element("small", { className: "aside" }, note)),
        ),
        element("td", {}, `${figure}`),
      ),
    ),
  );
}
