/** A race's page: the room, the countdown, and then the standings with everyone's boards. */
/** @import { Race, Standing } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId, clock, clockSkew, element, embedded } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { showAway } from "../heat/away.js";
import { Countdown } from "../heat/countdown.js";
import { TimeLeft } from "../heat/time-left.js";
import { named } from "../live/names.js";
import { Tiles } from "../live/tiles.js";
import { isPlaying, satOut } from "./standing.js";

const { race: first, me, now, fewest, most, onlyWatches } = embedded("start");
const skew = clockSkew(now);
const [countdown, timeLeft] = [new Countdown(byId("countdown"), skew), new TimeLeft(byId("time-left"), { skew })];
const tiles = new Tiles(byId("tiles"), 12);

/** @param {Race} race @param {Standing | undefined} mine @param {boolean} isHost */
function roomInWords(race, mine, isHost) {
  if (!mine && race.standings.length >= most) return gettext("This race is full, but you can watch it.");
  if (!mine) return race.starts_at ? gettext("The race is about to start.") : gettext("You are invited to a race.");
  if (race.starts_at) return gettext("Get ready.");
  if (race.standings.length < fewest) return gettext("Waiting for players. Send them the link.");
  if (!race.deal_ready) return gettext("Finding cards that can be won…");
  return isHost ? gettext("Start when everyone is in.") : gettext("Waiting for the host to start.");
}

/** @param {Race} race @param {Standing | undefined} mine */
function fieldInWords({ status, standings, rematch_waiting }, mine) {
  const isOver = status === "finished";
  const said = [isOver ? gettext("The race is over.") : gettext("The race is on.")];
  if (mine?.rank && isOver && !satOut(mine)) {
    said.push(gettext("You are No. {rank} of {count}.", { rank: mine.rank, count: standings.length }));
  }
  if (rematch_waiting && (mine || !onlyWatches)) said.push(gettext("A rematch has been called."));
  return said.join(" ");
}

/** @param {Standing} standing */
function row(standing) {
  const { rank, player, attempt, placed, hidden, milliseconds } = standing;
  const figures = [placed, ...(document.getElementById("hidden-column") ? [hidden] : []), clock(milliseconds)];
  return element(
    "tr",
    { className: player.id === me ? "mine" : "" },
    element("td", { className: "place" }, `${rank ?? "–"}`),
    element("th", { className: "who", scope: "row" }, element("a", { href: `/games/${attempt}` }, ...named(player))),
    ...(satOut(standing)
      ? [element("td", { className: "quiet", colSpan: figures.length }, gettext("did not play"))]
      : figures.map((figure) => element("td", {}, `${figure}`))),
  );
}

/** @param {Race} race */
function showSeats({ standings, host }) {
  const mark = element("span", { className: "badge" }, gettext("host"));
  const seats = standings.map(({ player }) => element("li", {}, ...named(player), player.id === host?.id ? mark : ""));
  byId("seats").replaceChildren(...seats);
}

/** @param {Race} race */
function showField(race) {
  /** @param {Standing} each */
  const note = (each) =>
    isPlaying(each) ? gettext("playing") : satOut(each) ? gettext("did not play") : gettext("done");
  byId("standings").replaceChildren(...race.standings.map(row));
  tiles.show(race.standings.map((each) => ({ ...race, ...each, id: each.attempt, note: note(each) })));
}

/** @param {Race} race */
function show(race) {
  const mine = race.standings.find(({ player }) => player.id === me);
  if (mine && isPlaying(mine)) return location.replace(`/games/${mine.attempt}`);
  const [waiting, isHost] = [race.status === "waiting", Boolean(me) && race.host?.id === me];
  const isLate = !waiting && !mine && !onlyWatches;
  const mayJoin = waiting && !mine && race.standings.length < most;
  const visible = {
    room: waiting,
    field: !waiting,
    terms: waiting || mine,
    join: mayJoin,
    invite: waiting && mine && race.standings.length < fewest,
    begin: waiting && isHost && !race.starts_at && race.standings.length >= fewest,
    leave: waiting && mine && !race.starts_at,
    rematch: !waiting && (mine || (isLate && race.rematch)),
    late: isLate,
    stay: !race.rematch,
    "own-race": !mine && !mayJoin && !(isLate && race.rematch_waiting),
    "name-first": (waiting && !race.starts_at) || mayJoin || (isLate && race.rematch),
  };
  for (const [id, shows] of Object.entries(visible)) byId(id).hidden = !shows;
  byId("rematch").children[0].textContent = race.rematch_waiting ? gettext("Join the rematch") : gettext("Rematch");
  const state = waiting ? roomInWords(race, mine, isHost) : fieldInWords(race, mine);
  if (byId("state").textContent !== state) byId("state").textContent = state;
  const grades = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };
  Object.assign(byId("grade"), { hidden: !race.grade, textContent: race.grade && grades[race.grade] });
  countdown.to(waiting ? race.starts_at : null);
  timeLeft.until(race.status === "running" ? race.closes_at : null);
  (waiting ? showSeats : showField)(race);
}

show(first);
// It does not rest while hidden: the open socket is what keeps a seat, and what tells of the start.
new Connection(`/ws/v1/races/${first.id}`, { message: show, state: showAway });
