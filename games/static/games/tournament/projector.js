/** A tournament for the whole room. Nobody touches it, so it must look after itself. */
/** @import { Round, Tournament } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId, clock, clockSkew, embedded } from "../../site/page.js";
import { gettext, ngettext } from "../../site/text.js";
import { showAway } from "../heat/away.js";
import { Countdown } from "../heat/countdown.js";
import { TimeLeft } from "../heat/time-left.js";
import { element } from "../live/names.js";
import { Tiles } from "../live/tiles.js";
import { roomFor, showRows, showSkyline } from "./crowd.js";
import { showPodium } from "./podium.js";
import { isPlaying, playersInWords, say, stageOf, tieInWords } from "./stage.js";
import { showWinningGame } from "./winning-game.js";

const BOARDS = 4;
const MOST_BESIDE_A_REPLAY = 10;
const PAGE_TIME = 8000;
const { id, goals, most, now } = embedded("start");
const skew = clockSkew(now);
const countdown = new Countdown(byId("countdown"), skew);
const timeLeft = new TimeLeft(byId("time-left"), { skew });
const tiles = new Tiles(byId("tiles"), BOARDS);
/** @type {Tournament | undefined} */ let latest;
let [stage, page] = ["", 0];

/** @param {Tournament} tournament */
function inWords(tournament) {
  const { running, closed, next } = stageOf(tournament);
  const round = running ?? next;
  if (!round) return closed ? gettext("The tournament is over.") : gettext("The host has called this tournament off.");
  const title = /** @type {HTMLTemplateElement} */ (byId(`title-${round.number}`)).content.textContent?.trim() ?? "";
  const parts = { number: round.number, rounds: tournament.rounds.length, game: title };
  return running
    ? gettext("Round {number} of {rounds}: {game}", parts)
    : gettext("Next is round {number} of {rounds}: {game}", parts);
}

/** @param {Round} round @param {number} goal @param {number} columns */
function showProgress({ standings }, goal, columns) {
  const room = roomFor(standings.length, columns);
  const rows = standings.slice(0, room).map((racer) => ({
    player: racer.player,
    rank: racer.played ? racer.rank : null,
    note: racer.status === "won" ? `★ ${clock(racer.milliseconds)}` : isPlaying(racer) ? "" : gettext("done"),
    figure: `${racer.placed}`,
    share: racer.placed / goal,
  }));
  showRows(rows, room, columns);
  showSkyline(standings.length > room ? standings.map(({ placed }) => placed / goal) : []);
}

/** @param {Tournament} tournament @param {number} columns */
function showTable({ standings }, columns) {
  const room = roomFor(standings.length, columns);
  const first = (page % Math.ceil(standings.length / room)) * room;
  const rows = standings.slice(first, first + room).map((line) => {
    const gain = line.rounds.at(-1);
    const note = tieInWords(line, standings) || (gain ? `+${gain}` : gettext("did not play"));
    return { player: line.player, rank: line.rank, note, figure: `${line.points}` };
  });
  showRows(rows, room, columns);
}

/** The newest first, so that whoever joins sees their name. @param {Tournament} tournament */
function showArrivals({ standings }) {
  const room = roomFor(standings.length, 2);
  showRows(
    standings
      .slice(-room)
      .reverse()
      .map(({ player }) => ({ player })),
    room,
    2,
  );
}

/** @param {Tournament} tournament */
function show(tournament) {
  latest = tournament;
  const { running, closed, next } = stageOf(tournament);
  const goal = running ? goals[running.number - 1] : 0;
  const before = stage;
  stage = running ? "round" : next?.starts_at ? "countdown" : !next ? "podium" : closed ? "table" : "door";
  if (stage !== before) page = 0;
  byId("projector").dataset.stage = stage;
  byId("door").hidden = !tournament.joining;
  say(byId("state"), inWords(tournament));
  const playing = running?.standings.filter(isPlaying).length;
  byId("players").textContent =
    playersInWords(tournament.players) +
    (playing ? ` · ${ngettext("{count} still playing", "{count} still playing", playing)}` : "");
  countdown.to(next?.starts_at ?? null);
  timeLeft.until(running?.closes_at ?? null);
  showPodium(byId("podium"), tournament);
  showWinningGame(stage === "table" && tournament.players <= MOST_BESIDE_A_REPLAY ? closed : undefined);

  const boards = running && tournament.open_boards ? running.standings.filter(isPlaying).slice(0, BOARDS) : [];
  byId("tiles").hidden = !boards.length;
  tiles.show(running ? boards.map((racer) => ({ ...running, ...racer, id: racer.attempt, goal, note: "" })) : []);
  if (running) return showProgress(running, goal, boards.length ? 1 : 2);
  showSkyline([]);
  if (closed) showTable(tournament, stage === "podium" ? 1 : 2);
  else showArrivals(tournament);
}

/** A browser lets go of the lock when the tab is hidden, and offers none over plain HTTP. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

const { host, pathname } = new URL(byId("address").dataset.address ?? "");
byId("address").append(element("span", {}, host), element("span", {}, pathname));
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setInterval(() => {
  page++;
  if (latest) show(latest);
}, PAGE_TIME);
new Connection(`/ws/v1/tournaments/${id}?top=${most}`, { message: show, state: showAway });
