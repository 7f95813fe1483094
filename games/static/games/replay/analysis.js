/** Asks where a game was lost, and marks the place on the replay. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Film, Viewer } from "./viewer.js" */
import { call } from "../../site/api.js";
import { byId, dialog, input, pause } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { entryInWords } from "../words.js";

/** @param {string} id @returns {Promise<{ verdict: string, lost_at: number | null, better?: string }>} */
async function finished(id) {
  for (let wait = 400; ; wait = Math.min(3000, wait * 1.3)) {
    const reply = await call("GET", `/attempts/${id}/analysis`).catch(() => ({}));
    if (reply.verdict) return reply;
    await pause(wait);
  }
}

/** @param {string} id @param {Screen} screen @param {Viewer} viewer @param {Film} film */
export async function showAnalysis(id, screen, viewer, film) {
  if (new URLSearchParams(location.search).has("analysis")) dialog("analysis").showModal();
  const { verdict, lost_at: lostAt, better } = await finished(id);
  const at = lostAt ?? film.moves.length - 1;
  const { piles } = film.steps[at];
  const [played, wiser] = [lostAt === null ? "" : film.moves[at], better ?? ""];
  /** @type {Record<string, string>} */
  const verdicts = {
    lost_by_move: gettext("The game was lost at step {number}: {move}.", {
      number: at + 1,
      move: played ? entryInWords(screen.game, piles, played) : "",
    }),
    still_winnable: gettext("The game could still have been won when it ended."),
    unwinnable_deal: gettext("This deal could not be won, however it was played."),
    unknown: gettext("The solver could not prove where the game was lost."),
  };
  const advice = wiser ? gettext("This wins: {move}.", { move: entryInWords(screen.game, piles, wiser) }) : "";
  const finding = (byId("finding").textContent = `${verdicts[verdict]} ${advice}`.trim());
  if (verdict !== "lost_by_move" && verdict !== "still_winnable") return;

  byId("second-chance").hidden = byId("turning-point").hidden = false;
  byId("turning-point").style.setProperty("--at", `${at / film.moves.length}`);
  input("entries").value = `${at}`;
  /** @param {string} entry */
  const length = (entry) => (entry === "undo" ? -1 : entry === "hint" ? 0 : 1);
  const shared = film.moves.slice(0, at).reduce((sum, entry) => sum + length(entry), 0);
  document.getElementById("solution")?.setAttribute("href", `/games/${id}/solution?move=${shared}`);
  const mark = () => {
    screen.table.lightEntry("mistaken", viewer.at === at ? played : "");
    screen.table.lightEntry("hinted", viewer.at === at ? wiser : "");
  };
  viewer.listeners.push(mark);
  mark();
  byId("show-turning-point").addEventListener("click", () => {
    dialog("analysis").close();
    viewer.jump(at);
    screen.tell(finding);
  });
}
