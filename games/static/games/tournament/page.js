/** A tournament's page: the door, the time between rounds, and the podium. */
/** @import { Tournament } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId, clockSkew, element, embedded } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { showAway } from "../heat/away.js";
import { Countdown } from "../heat/countdown.js";
import { TimeLeft } from "../heat/time-left.js";
import { loadGame } from "../registry.js";
import { showPodium } from "./podium.js";
import { goToTable, hasBeenSeated } from "./seating.js";
import { isPlaying, playersInWords, say, stageOf } from "./stage.js";
import { showStandings } from "./standings.js";

const { id, me, most, now } = embedded("start");
const skew = clockSkew(now);
const countdown = new Countdown(byId("countdown"), skew);
const timeLeft = new TimeLeft(byId("time-left"), { skew });
const hosting = document.getElementById("hosting") && (await import("./hosting.js"));
let top = 10;

/** @template {{ player: { id: string } }} Row @param {Row[]} rows */
const mine = (rows = []) => rows.find(({ player }) => player.id === me);

/** The round to tell of. One who is done with this one can read up on the next. @param {Tournament} tournament */
function comingFor(tournament) {
  const { running, next } = stageOf(tournament);
  const game = mine(running?.standings);
  return running && game && !isPlaying(game) ? tournament.rounds.at(running.number) : next;
}

/** For someone who is not in it. @param {Tournament} tournament */
function atTheDoor(tournament) {
  const { running, closed } = stageOf(tournament);
  if (tournament.you === "left") return gettext("You have left this tournament. Join again to play on.");
  if (!tournament.joining) return gettext("The host has closed this tournament to new players.");
  if (tournament.players >= most) return gettext("This tournament is full: it takes 500 players.");
  if (running)
    return gettext("Round {number} is on. Join now, and you play the time that is left of it.", {
      number: running.number,
    });
  if (closed)
    return gettext("The tournament has begun. You can still join, but get no points for the rounds you missed.");
  return gettext("Everyone plays the same cards at the same time. All you need is a name.");
}

/** @param {Tournament} tournament */
function inWords(tournament) {
  const { running, closed, next } = stageOf(tournament);
  if (tournament.you === "removed") return gettext("The host has removed you from this tournament.");
  if (tournament.status === "finished") {
    return closed ? gettext("The tournament is over.") : gettext("The host has called this tournament off.");
  }
  if (tournament.you !== "in" && !hosting) return atTheDoor(tournament);
  if (running) {
    const isOn = gettext("Round {number} is on.", { number: running.number });
    return hosting || !comingFor(tournament) ? isOn : `${isOn} ${gettext("The next round opens here by itself.")}`;
  }
  if (!next || next.starts_at) return gettext("Get ready.");
  if (!hosting) return gettext("You are in. Stay here, and round {number} opens by itself.", { number: next.number });
  if (!next.deal_ready) return gettext("The solver is looking for a deal that can be won.");
  if (closed) return gettext("Start when everyone is ready.");
  return tournament.players
    ? gettext("Start when everyone is in.")
    : gettext("Waiting for players. Send them the link.");
}

/** @param {Tournament} tournament */
function showOwnResult(tournament) {
  const { running, closed } = stageOf(tournament);
  const line = mine(tournament.standings);
  byId("own").hidden = !(line && closed) || Boolean(running);
  if (!line || !closed) return;
  const game = mine(closed.standings);
  const number = { number: closed.number };
  const tiles = [
    [gettext("Place in round {number}", number), game?.points ? game.rank : "–"],
    [gettext("Points in round {number}", number), game?.points ?? 0],
    [gettext("Place in all"), `${line.rank}/${tournament.players}`],
  ];
  byId("own").replaceChildren(
    ...tiles.map(([label, value]) => element("div", {}, element("dt", {}, `${label}`), element("dd", {}, `${value}`))),
  );
}

/** @param {Tournament} tournament */
function showRounds(tournament) {
  const next = comingFor(tournament);
  for (const panel of document.querySelectorAll("[data-next]")) {
    const isNext = Number(panel.getAttribute("data-next")) === next?.number;
    panel.toggleAttribute("hidden", !isNext || tournament.you === "removed");
  }
  for (const [index, item] of document.querySelectorAll("[data-round]").entries()) {
    const round = tournament.rounds.at(index);
    item.toggleAttribute("hidden", !round);
    item.querySelector("a")?.toggleAttribute("hidden", round?.status !== "finished");
    item.querySelector(".quiet")?.toggleAttribute("hidden", round?.status === "finished");
  }
}

/** @param {Tournament} tournament */
function show(tournament) {
  const { running, closed, next } = stageOf(tournament);
  const { you, players } = tournament;
  const isOpen = tournament.status !== "finished";
  const game = mine(running?.standings);
  const hasGame = Boolean(game && isPlaying(game));
  if (running && game && hasGame && !hasBeenSeated(game.attempt)) return location.assign(`/games/${game.attempt}`);
  if (you === "in" && next?.starts_at) goToTable(id, next, skew);
  else if (you === "in" && next) loadGame(next).catch(() => {}); // Only so that the browser has its files by then.
  const mayJoin = isOpen && (you === "left" || (!you && tournament.joining && players < most));
  const visible = {
    join: mayJoin,
    newcomer: mayJoin && !you && !hosting,
    resume: hasGame,
    leave: isOpen && you === "in",
    programme: tournament.rounds.length,
    spreadsheet: closed,
    everyone: players > top,
  };
  for (const [name, shows] of Object.entries(visible)) byId(name).hidden = !shows;
  if (game) byId("resume").setAttribute("href", `/games/${game.attempt}`);
  byId("players").textContent = `· ${playersInWords(players)}`;
  say(byId("state"), inWords(tournament));
  countdown.to(next?.starts_at ?? null);
  timeLeft.until(running?.closes_at ?? null);
  showPodium(byId("podium"), tournament);
  showOwnResult(tournament);
  showRounds(tournament);
  showStandings(tournament, me);
  hosting?.showHosting(tournament, skew);
}

// It does not rest while hidden, since it is what tells of the start.
const connect = () => new Connection(`/ws/v1/tournaments/${id}?top=${top}`, { message: show, state: showAway });
let connection = connect();
byId("everyone").addEventListener("click", () => {
  top = most;
  connection.close();
  connection = connect();
});
