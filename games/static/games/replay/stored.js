/** The page of a finished game. */
/** @import { Attempt } from "../types.js" */
/** @import { Screen } from "../play/screen.js" */
import { call } from "../../site/api.js";
import { byId, embedded } from "../../site/page.js";
import { MoveList } from "./move-list.js";
import { Viewer, allPages, reelOf } from "./viewer.js";

/** @param {Screen} screen @param {Attempt} attempt */
export function replayStored(screen, attempt) {
  const query = new URLSearchParams(location.search);
  const wanted = Number.parseInt(query.get("move") ?? "");
  const viewer = new Viewer();
  const list = new MoveList(viewer);
  const { beside } = embedded("start");
  if (beside) Object.assign(byId("beside"), { href: beside, hidden: false });
  viewer.listeners.push(() => (byId("share-move").dataset.share = `?move=${viewer.at}`));
  if (Number.isNaN(wanted)) screen.show(attempt);
  /** @param {Error} error */
  const report = (error) => screen.tell(error.message);

  const loading = allPages(`/attempts/${attempt.id}/steps`, (path) => call("GET", path)).then((film) => {
    // A game's time stops at its last card move, however long its player took to give up.
    film.times = film.times.map((/** @type {number} */ time) => Math.min(time, attempt.milliseconds));
    list.load(screen.game, film);
    viewer.load(reelOf(screen, film), Number.isNaN(wanted) ? Infinity : wanted);
    return film;
  });
  loading.catch(report);

  const review = () =>
    Promise.all([import("../review/page.js"), loading])
      .then(([{ openReview }, film]) => openReview(attempt.id, screen, viewer, film))
      .catch(report);
  byId("show-review").addEventListener("click", review);
  if (query.has("review") || query.has("analysis")) review(); // Links that were shared may say either.
}
