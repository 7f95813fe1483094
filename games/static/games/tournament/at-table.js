/** One's own place, the best rival and the time left, beside the table. It also opens the next round. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Attempt } from "../types.js" */
/** @import { Seat } from "./types.js" */
import { viewerId } from "../../site/api.js";
import { Connection } from "../../site/connection.js";
import { byId } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { showBars } from "../heat/bars.js";
import { TimeLeft } from "../heat/time-left.js";
import { goToTable, hasBeenSeated, noteAsSeated, ourTurn } from "./seating.js";
import { isPlaying, pointsInWords, say } from "./stage.js";

/** @param {Seat} seat */
function placeInWords({ own, round, players }) {
  if (!own) return "";
  if (!own.played) return gettext("You moved no card, so this round gives no points.");
  const place = { rank: own.rank ?? "–", players, points: pointsInWords(own.points) };
  return round?.status === "running"
    ? gettext("No. {rank} of {players} so far.", place)
    : gettext("No. {rank} of {players} in this round: {points}.", place);
}

/** @param {Seat} seat */
function whatComes({ you, round, next, host }) {
  if (you === "removed") return gettext("The host has removed you from this tournament.");
  if (!next) return round?.status === "finished" ? gettext("The tournament is over.") : "";
  if (host === viewerId()) return gettext("You start the next round from the tournament's page.");
  return you === "in" ? gettext("The next round opens here by itself.") : "";
}

/** @param {string} id @param {Attempt} attempt @param {Screen} screen */
export async function joinTable(id, attempt, screen) {
  const timeLeft = new TimeLeft(byId("time-left"), screen);
  const isAtPlay = () => byId("game").dataset.mode === "play";
  let words = "";

  function showNews() {
    const place = document.getElementById("round-news");
    if (place) say(place, words);
  }

  /** @param {Seat} seat */
  function show(seat) {
    const { round, next, leaders, own } = seat;
    if (seat.you === "in" && next?.starts_at) goToTable(id, next, screen.skew);
    // Every clock of a round starts with it. The frame may be of an earlier or a later one.
    const age = Date.parse(round?.starts_at ?? "") - Date.parse(attempt.started_at);
    if (round && age > 0 && own && isPlaying(own) && !hasBeenSeated(own.attempt)) goToTable(id, round, screen.skew);
    const current = age === 0 ? round : null;
    if (age >= 0) timeLeft.until(current?.status === "running" ? current.closes_at : null, isAtPlay());
    words = `${current ? placeInWords(seat) : ""} ${whatComes(seat)}`.trim();
    showNews();
    if (!current) return;
    const rival = leaders.find((racer) => racer.attempt !== own?.attempt);
    const shown = (rival === leaders[0] ? [rival, own] : [own, rival]).flatMap((racer) => racer ?? []);
    const bars = shown.map((racer) => ({ ...racer, rank: racer.played ? racer.rank : null, own: racer === own }));
    showBars(byId("rivals"), bars, screen.game.goal);
  }

  document.addEventListener("result", showNews);
  if (isAtPlay()) {
    noteAsSeated(attempt.id);
    timeLeft.until(attempt.closes_at);
    await ourTurn();
  }
  new Connection(`/ws/tournaments/${id}/seat`, { message: show });
}
