/** The opponent's progress beside your own table, what becomes of their game, and a result that keeps up. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Attempt } from "../types.js" */
/** @import { Match, Side } from "./types.js" */
import { viewerId } from "../../site/api.js";
import { Connection } from "../../site/connection.js";
import { byId, element } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { rematchOffer } from "../heat/rematch-offer.js";
import { TimeLeft } from "../heat/time-left.js";
import "./keys.js";
import { isPlaying, showSides } from "./sides.js";
import { Words } from "./words.js";

/** @param {Match} match @param {Side | undefined} opponent */
function newsOf({ rematch }, opponent) {
  if (rematch) return gettext("Your opponent won, and wants a rematch. You can finish first.");
  if (opponent?.result === "won") return gettext("Your opponent solved it first. You can still finish.");
  if (opponent?.progress?.status !== "lost") return "";
  return gettext("Your opponent stopped at {placed} placed. Get further to win.", opponent.progress);
}

/** @param {string} matchId @param {Attempt} attempt @param {Screen} screen */
export function joinTable(matchId, attempt, screen) {
  const places = ["#match-news", "#match-next", ".news h2", ".onward .links"];
  const words = new Words(`/games/${attempt.id}/result`, places);
  const timeLeft = new TimeLeft(byId("time-left"), screen);
  // Last among the notes, so that it gives way to an offer.
  const note = element("p", { id: "match-note", className: "note", hidden: true });
  document.querySelector(".notes")?.append(note);
  const offer = rematchOffer("matches", matchId, gettext("Your opponent wants a rematch."), gettext("Accept"));
  const countdown = element("input", { type: "hidden", name: "countdown", value: "true" });
  countdown.dataset.json = "";
  offer.append(countdown);
  // A rematch that was there before this page may have been played long ago.
  let wasWithoutRematch = false;
  // The last frame may overtake a result that was written before it.
  document.addEventListener("result", () => words.refresh());

  /** @param {Match} match */
  function show(match) {
    const seat = match.sides.find((side) => side.attempt === attempt.id);
    const opponent = match.sides.find((side) => side !== seat);
    const own = seat?.player?.id === viewerId() ? seat : undefined;
    const plays = Boolean(own && isPlaying(own));
    showSides(byId("rivals"), match.sides, own, screen.game.goal);
    timeLeft.until(seat && isPlaying(seat) ? match.closes_at : null, plays);
    const news = plays ? newsOf(match, opponent) : "";
    if (news && news !== note.textContent) screen.tell(news);
    Object.assign(note, { textContent: news, hidden: !news });
    wasWithoutRematch ||= !match.rematch;
    offer.hidden = !(own && !plays && match.rematch && wasWithoutRematch);
    words.follow(match);
  }

  new Connection(`/ws/v1/matches/${matchId}`, { message: show });
}
