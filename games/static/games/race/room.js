/** A race's page: the room, the countdown, and then the standings with everyone's boards. */
/** @import { Race, Standing } from "./types.js" */
import { Connection } from "../../site/connection.js";
import { byId, clock, clockSkew, embedded } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { element, named } from "../live/names.js";
import { Tiles } from "../live/tiles.js";

const { race: first, me, now } = embedded("start");
const skew = clockSkew(now);
const tiles = new Tiles(byId("tiles"), 12);
let timer = 0;

/** @param {Standing} standing */
const isPlaying = ({ status }) => status === "playing" || status === "stuck";

/** @param {Race} race @param {boolean} isHost */
function inWords(race, isHost) {
  if (race.status === "finished") return gettext("The race is over.");
  if (race.status === "running") return gettext("The race is on.");
  if (race.starts_at) return gettext("Get ready.");
  if (!race.deal_ready) return gettext("The solver is looking for a deal that can be won.");
  if (race.standings.length < 2) return gettext("Waiting for players. Send them the link.");
  return isHost ? gettext("Start when everyone is in.") : gettext("Waiting for the host to start.");
}

/** @param {string | null} startsAt */
function countDown(startsAt) {
  clearTimeout(timer);
  byId("countdown").hidden = !startsAt;
  if (!startsAt) return;
  byId("countdown").textContent = `${Math.max(1, Math.ceil((Date.parse(startsAt) - Date.now() - skew) / 1000))}`;
  timer = setTimeout(() => countDown(startsAt), 100);
}

/** @param {Standing} standing */
function row({ rank, player, attempt, placed, hidden, milliseconds }) {
  const figures = [placed, ...(document.getElementById("hidden-column") ? [hidden] : []), clock(milliseconds)];
  return element(
    "tr",
    { className: player.id === me ? "mine" : "" },
    element("td", { className: "place" }, `${rank ?? "–"}`),
    element("th", { className: "who", scope: "row" }, element("a", { href: `/games/${attempt}` }, ...named(player))),
    ...figures.map((figure) => element("td", {}, `${figure}`)),
  );
}

/** @param {Race} race */
function show(race) {
  const mine = race.standings.find(({ player }) => player.id === me);
  if (mine && isPlaying(mine)) return location.replace(`/games/${mine.attempt}`);
  const [waiting, isHost] = [race.status === "waiting", Boolean(me) && race.host?.id === me];
  const visible = {
    room: waiting,
    field: !waiting,
    join: waiting && !mine,
    begin: waiting && isHost && !race.starts_at,
    leave: waiting && mine && !race.starts_at,
    rematch: !waiting && (mine || race.rematch),
    par: race.par,
  };
  for (const [id, shows] of Object.entries(visible)) byId(id).hidden = !shows;
  const grades = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };
  const par = gettext("Par {par}", { par: race.par ?? "" });
  byId("par").textContent = race.grade ? `${grades[race.grade]} · ${par}` : par;
  const state = inWords(race, isHost) + (race.rematch ? ` ${gettext("A rematch has been called.")}` : "");
  if (byId("state").textContent !== state) byId("state").textContent = state;
  countDown(waiting ? race.starts_at : null);
  if (waiting) {
    const host = element("span", { className: "badge" }, gettext("host"));
    const seats = race.standings.map(({ player }) =>
      element("li", {}, ...named(player), player.id === race.host?.id ? host : ""),
    );
    return byId("seats").replaceChildren(...seats);
  }
  byId("standings").replaceChildren(...race.standings.map(row));
  tiles.show(
    race.standings.map((each) => ({
      ...race,
      ...each,
      id: each.attempt,
      note: isPlaying(each) ? gettext("playing") : gettext("done"),
    })),
  );
}

show(first);
// It does not rest while hidden: the open socket is what keeps a seat, and what tells of the start.
new Connection(`/ws/v1/races/${first.id}`, { message: show });
