/** The page of a finished game. */
/** @import { Attempt } from "../types.js" */
/** @import { Screen } from "../play/screen.js" */
import { call } from "../../site/api.js";
import { byId } from "../../site/page.js";
import { showAnalysis } from "./analysis.js";
import { Viewer, allPages } from "./viewer.js";

/** @param {Screen} screen @param {Attempt} attempt */
export async function replayStored(screen, attempt) {
  const wanted = Number.parseInt(new URLSearchParams(location.search).get("move") ?? "");
  const viewer = new Viewer();
  viewer.listeners.push(() => (byId("share-move").dataset.share = `?move=${viewer.at}`));
  if (Number.isNaN(wanted)) screen.show(attempt);
  try {
    const film = await allPages(`/attempts/${attempt.id}/steps`, (path) => call("GET", path));
    // A game's time stops at its last card move, however long its player took to give up.
    film.times = film.times.map((/** @type {number} */ time) => Math.min(time, attempt.milliseconds));
    viewer.load(screen, film, Number.isNaN(wanted) ? Infinity : wanted);
    if (attempt.status === "lost") showAnalysis(attempt.id, screen, viewer, film);
  } catch (error) {
    screen.tell(/** @type {Error} */ (error).message);
  }
}
