/** A tournament for the whole room. Nobody touches it, so it must look after itself. */
/** @import { Round, Tournament } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId, clock, clockSkew, element, embedded } from "../../site/page.js";
import { gettext, ngettext } from "../../site/text.js";
import { showAway } from "../heat/away.js";
import { Countdown } from "../heat/countdown.js";
import { TimeLeft } from "../heat/time-left.js";
import { Tiles } from "../live/tiles.js";
import { showBegin } from "./begin.js";
import { pageOf, roomFor, showRows, showSkyline } from "./crowd.js";
import { showPodium } from "./podium.js";
import { isPlaying, playersInWords, say, stageOf, tieInWords } from "./stage.js";
import { showWinningGame } from "./winning-game.js";

const BOARDS = 4;
const MOST_BESIDE_A_REPLAY = 10;
/** Up to here, every name comes by often enough. */
const MOST_WITHOUT_A_SKYLINE = 50;
const PAGE_TIME = 8000;
const { id, goals, most, now } = embedded("start");
const skew = clockSkew(now);
const countdown = new Countdown(byId("countdown"), skew);
const timeLeft = new TimeLeft(byId("time-left"), { skew });
const tiles = new Tiles(byId("tiles"), BOARDS);
/** @type {Tournament | undefined} */ let latest;
let [stage, page, pageTimer] = ["", 0, 0];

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
  const rows = pageOf(standings, page, columns).map((racer) => ({
    player: racer.player,
    rank: racer.played ? racer.rank : null,
    note: racer.status === "won" ? `★ ${clock(racer.milliseconds)}` : isPlaying(racer) ? "" : gettext("done"),
    figure: `${racer.placed}`,
    share: racer.placed / goal,
  }));
  showRows(rows, roomFor(standings.length, columns), columns);
  showSkyline(standings.length > MOST_WITHOUT_A_SKYLINE ? standings.map(({ placed }) => placed / goal) : []);
}

/** @param {Tournament} tournament @param {number} columns */
function showTable({ standings }, columns) {
  const rows = pageOf(standings, page, columns).map((line) => {
    const gain = line.rounds.at(-1);
    // A name needs the room more, except where the tie decides a medal.
    const tie = line.rank <= 3 ? tieInWords(line, standings) : "";
    const note = tie || (!gain ? gettext("did not play") : line.rounds.length > 1 ? `+${gain}` : "");
    return { player: line.player, rank: line.rank, note, figure: `${line.points}` };
  });
  showRows(rows, roomFor(standings.length, columns), columns);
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

/** What the figures are, and how many play. @param {Tournament} tournament @param {number} goal */
function legend(tournament, goal) {
  const { running, closed, next } = stageOf(tournament);
  const parts = [playersInWords(tournament.players)];
  if (running) {
    const playing = running.standings.filter(isPlaying).length;
    parts.unshift(gettext("Cards placed, of {goal}", { goal }));
    parts.push(ngettext("{count} still playing", "{count} still playing", playing));
  } else if (closed && next && !next.starts_at) {
    parts.unshift(gettext("Points after round {number}", { number: closed.number }));
  }
  return parts.join(" · ");
}

/** From the top, which gets its whole time. */
function startPaging() {
  page = 0;
  clearInterval(pageTimer);
  pageTimer = setInterval(() => {
    page++;
    if (latest) show(latest);
  }, PAGE_TIME);
}

/** @param {Tournament} tournament */
function show(tournament) {
  latest = tournament;
  const { running, closed, next } = stageOf(tournament);
  const goal = running ? goals[running.number - 1] : 0;
  const before = stage;
  stage = running ? "round" : next?.starts_at ? "countdown" : !next ? "podium" : closed ? "table" : "door";
  if (stage !== before) startPaging();
  if (document.getElementById("begin")) showBegin(tournament);
  byId("projector").dataset.stage = stage;
  // Only at the door is there room to warn of a link that nobody else can open.
  byId("door").hidden = !tournament.joining || (stage !== "door" && Boolean(document.querySelector(".link-warning")));
  say(byId("state"), inWords(tournament));
  byId("players").textContent = legend(tournament, goal);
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
new Connection(`/ws/v1/tournaments/${id}?top=${most}`, { message: show, state: showAway });
