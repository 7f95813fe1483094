/** The live page: the contests, one large board that moves on by itself, and every other game below it. */
import { named } from "../games/live/names.js";
import { SmallTable } from "../games/live/small-table.js";
import { Tiles } from "../games/live/tiles.js";
import { isOver } from "../games/notation.js";
import { loadGame } from "../games/registry.js";
import { Connection } from "../site/connection.js";
import { data } from "../site/fresh.js";
import { byId, pause } from "../site/page.js";
import { gettext, ngettext } from "../site/text.js";

const GLANCE = 250;
const REPLAY_PACE = 800;
const LINGER = 2500;
const AFTER_FAILURE = 10000;

const { follow } = byId("tv").dataset;
const table = new SmallTable(/** @type {HTMLElement} */ (byId("tv").firstElementChild));
const tiles = new Tiles(byId("tiles"), 0);
const isPaused = () => byId("tv-pause").ariaPressed === "true";
/** @type {any} */ let latest = null;

/** The best game to show, if any. The `current` one stays on while it moves. @param {string} [current] */
function channel(current) {
  /** @type {any[]} */ const games = data.get("games");
  if (follow) return games.find((game) => game.player.id === data.get("followed")?.id);
  /** @param {any} game */
  const appeal = (game) =>
    16 * Number(game.id === current) +
    8 * game.begun +
    4 * Number(!game.player.bot) +
    2 * game.ranked +
    game.placed / game.goal;
  const watchable = games.filter((game) => game.moving && data.get("open").includes(game.id));
  return watchable.sort((a, b) => appeal(b) - appeal(a))[0];
}

async function untilLookedAt() {
  while (isPaused() || document.hidden || !data.has("games")) await pause(GLANCE);
}

/** @param {any} attempt */
async function draw(attempt) {
  latest = attempt;
  if (isPaused()) return;
  table.show(attempt);
  const { goal } = await loadGame(attempt);
  const moves = ngettext("{count} move", "{count} moves", attempt.moves);
  const figures = `${attempt.placed}/${goal} · ${moves}`;
  byId("tv-figures").textContent = attempt.piles ? figures : `${figures} · ${gettext("the cards are hidden from you")}`;
}

/** @param {string} mark @param {any} player @param {string | null} id */
function introduce(mark, player, id) {
  byId("tv-mark").textContent = mark;
  byId("tv-title").replaceChildren(...named(player ?? { name: "Kabal", bot: true }));
  byId("tv-title").setAttribute("href", id ? `/games/${id}` : "/rules");
  Object.assign(byId("follow"), { hidden: Boolean(follow) || !player, href: `?follow=${player?.id}` });
}

/** Until it ends, or has stood still for so long that something else is on. @param {any} game */
async function watch({ id, player, title }) {
  introduce(gettext("Live now"), player, id);
  byId("tv-game").textContent = title;
  const connection = new Connection(`/ws/v1/attempts/${id}`, { message: draw }, { rests: true });
  do {
    await pause(GLANCE);
    const listed = channel(id);
    if (listed?.id === id && listed.player.name !== player.name)
      introduce(gettext("Live now"), (player = listed.player), id);
  } while (isPaused() || (channel(id)?.id === id && !(latest?.id === id && isOver(latest))));
  await pause(LINGER);
  connection.close();
}

/** Until it ends, or someone starts to play. @param {string} after @returns {Promise<string>} What was shown. */
async function rerun(after) {
  const replay = await fetch(`/live/replay?after=${after}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (!replay) return pause(AFTER_FAILURE).then(() => after);
  const { attempt, player, record, steps, title } = replay;
  byId("tv-game").textContent = title;
  introduce(follow ? gettext("Not playing now. Replay:") : gettext("Replay"), player, attempt);
  for (const view of steps) {
    await untilLookedAt();
    if (channel()) return attempt ?? "";
    draw({ ...record, ...view, id: `replay ${attempt}` });
    await pause(REPLAY_PACE);
  }
  await pause(LINGER);
  return attempt ?? "";
}

function list() {
  /** @type {any[]} */ const games = data.get("games").filter((/** @type {any} */ game) => !game.in_heat);
  const noted = games.map((game) => {
    const kind = game.ranked ? gettext("Daily") : gettext("Practice");
    const watching = ngettext("{count} watching", "{count} watching", game.watchers);
    return { ...game, board: data.get(`board-${game.id}`), note: `${game.title} · ${kind} · ${watching}` };
  });
  tiles.show(noted);
  if (data.has("followed")) byId("heading").replaceChildren(...named(data.get("followed")));
  const isAnyonePlaying = data.get("games").length + byId("heats").childElementCount > 0;
  byId("nobody").hidden = isAnyonePlaying;
  byId("single-games").hidden = isAnyonePlaying && !games.length;
}

byId("tv-pause").addEventListener("click", () => {
  byId("tv-pause").ariaPressed = `${!isPaused()}`;
  if (latest) draw(latest);
});
document.addEventListener("refreshed", list);
if (data.has("games")) list();

for (let lastReplay = ""; ;) {
  await untilLookedAt();
  const game = channel();
  if (game) await watch(game);
  else lastReplay = await rerun(lastReplay);
}
