/** A race at the table: everyone's progress, the time left, and news of the place and the rematch in the result. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Attempt } from "../types.js" */
/** @import { Race } from "./types.js" */
import { viewerId } from "../../site/api.js";
import { Connection } from "../../site/connection.js";
import { byId } from "../../site/page.js";
import { gettext, ngettext } from "../../site/text.js";
import { showBars } from "../heat/bars.js";
import { rematchOffer } from "../heat/rematch-offer.js";
import { TimeLeft } from "../heat/time-left.js";
import { isPlaying } from "./standing.js";

/** @param {Race} race */
function newsOf({ standings, rematch_waiting }) {
  if (rematch_waiting) return gettext("A rematch has been called.");
  const count = standings.filter(isPlaying).length;
  return count ? ngettext("{count} is still playing.", "{count} are still playing.", count) : "";
}

/** @param {Race} race @param {string} attemptId */
function showInResult(race, attemptId) {
  const [news, place, button] = ["race-news", "race-place", "race-rematch"].map((id) => document.getElementById(id));
  if (news && news.textContent !== newsOf(race)) news.textContent = newsOf(race);
  if (button) button.textContent = race.rematch_waiting ? gettext("Join the rematch") : gettext("Rematch");
  if (!place) return;
  const [label, rank, count] = place.querySelectorAll("dt, span, small");
  rank.textContent = `${race.standings.find(({ attempt }) => attempt === attemptId)?.rank ?? "–"}`;
  count.textContent = `/${race.standings.length}`;
  if (race.status === "finished") label.textContent = place.dataset.final ?? "";
}

/** @param {string} raceId @param {Attempt} attempt @param {Screen} screen */
export function joinTable(raceId, { id: attemptId }, screen) {
  const timeLeft = new TimeLeft(byId("time-left"), screen);
  const offer = rematchOffer("races", raceId, gettext("A rematch has been called."), gettext("Join"));
  /** @type {Race | undefined} */ let latest;
  // The last frame may overtake a result that was written before it.
  document.addEventListener("result", () => latest && showInResult(latest, attemptId));
  new Connection(`/ws/v1/races/${raceId}`, {
    /** @param {Race} race */
    message(race) {
      const bars = race.standings.map((each) => ({ ...each, own: each.player.id === viewerId() }));
      const own = bars.find((bar) => bar.own);
      showBars(byId("rivals"), bars, screen.game.goal);
      timeLeft.until(race.status === "running" ? race.closes_at : null, Boolean(own && isPlaying(own)));
      offer.hidden = !(race.rematch_waiting && own && !isPlaying(own));
      showInResult((latest = race), attemptId);
    },
  });
}
