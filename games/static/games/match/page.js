/** A match's page: the search, the countdown, and then both sides' progress. */
/** @import { Match } from "./types.js" */
import { request } from "../../site/api.js";
import { Connection } from "../../site/connection.js";
import { byId, clockSkew, embedded } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { showAway } from "../heat/away.js";
import { Countdown } from "../heat/countdown.js";
import { Tiles } from "../live/tiles.js";
import "./keys.js";
import { isPlaying, showSides } from "./sides.js";
import { Words } from "./words.js";

const { match: first, me, now } = embedded("start");
const countdown = new Countdown(byId("countdown"), clockSkew(now));
const words = new Words(location.pathname, ["#match-news", "#match-next"], first);
const tiles = new Tiles(byId("tiles"), 2);
const goal = Number(byId("rivals").dataset.goal);
let isSeeking = false;
let isReloading = false;

/** A rated match shows its cards only once both have ended. @param {Match} match */
function showBoards({ game, options, rated, sides }) {
  const people = sides.filter(({ kind }) => kind === "person");
  const shown = rated && people.some(isPlaying) ? [] : people;
  tiles.show(
    shown.flatMap((side) => {
      const { attempt: id, player, progress } = side;
      const note = isPlaying(side) ? gettext("playing") : gettext("done");
      return id && player && progress ? [{ id, game, options, goal, player, placed: progress.placed, note }] : [];
    }),
  );
}

/** @param {Match} match */
function show(match) {
  const own = match.sides.find(({ kind, player }) => kind === "person" && player?.id === me);
  isSeeking = Boolean(own) && match.status === "seeking" && !match.starts_at;
  if (own && isPlaying(own)) {
    connection.close();
    return location.replace(`/games/${own.attempt}`);
  }
  words.follow(match);
  countdown.to(match.status === "seeking" ? match.starts_at : null);
  byId("rivals").hidden = !match.sides.some(isPlaying);
  showSides(byId("rivals"), match.sides, own, goal);
  showBoards(match);
}

// Nobody should be paired with a seeker who has gone. One who reloads is back at once, if the browser tells us so.
addEventListener("pageswap", ({ activation }) => (isReloading = activation?.navigationType === "reload"));
addEventListener("pagehide", () => {
  if (isSeeking && !isReloading)
    request("DELETE", `/matches/${first.id}`, undefined, { keepalive: true }).catch(() => {});
});

// It does not rest while hidden, since it is what tells of the start.
const connection = new Connection(`/ws/v1/matches/${first.id}`, { message: show, state: showAway });
show(first);
