/** The live page: one large board that moves on by itself, and every other game below it. */
import { named } from "../games/live/names.js";
import { SmallTable } from "../games/live/small-table.js";
import { Tiles } from "../games/live/tiles.js";
import { isOver } from "../games/notation.js";
import { loadGame } from "../games/registry.js";
import { call } from "../site/api.js";
import { Connection } from "../site/connection.js";
import { byId, pause } from "../site/page.js";
import { gettext, ngettext } from "../site/text.js";

const LOOK_AROUND = 5000;
const REPLAY_PACE = 800;
const LINGER = 2500;

const { follow } = byId("tv").dataset;
const table = new SmallTable(/** @type {HTMLElement} */ (byId("tv").firstElementChild));
const tiles = new Tiles(byId("tiles"), 8);
const isPaused = () => byId("tv-pause").ariaPressed === "true";

/** @param {string} current */
const channel = (current) => call("GET", `/tv?follow=${follow}&current=${current}`).catch(() => null);

/** @param {any} attempt */
async function draw(attempt) {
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

/** Until it ends, or has stood still for so long that something else is on. @param {any} attempt */
async function watch(attempt) {
  let [latest, looked] = [attempt, Date.now()];
  introduce(gettext("Live now"), attempt.player, attempt.id);
  draw(attempt);
  const connection = new Connection(`/ws/v1/attempts/${attempt.id}`, { message: (frame) => draw((latest = frame)) });
  while (!isOver(latest)) {
    await pause(250);
    if (Date.now() < looked + LOOK_AROUND) continue;
    looked = Date.now();
    const next = await channel(attempt.id);
    if (next && next.live?.id !== attempt.id) break;
  }
  connection.close();
  await pause(LINGER);
}

/** Until it ends, or someone starts to play. @param {any} replay */
async function rerun({ attempt, player, record }) {
  const { steps } = await call("POST", "/records/check", record).catch(() => ({ steps: [] }));
  introduce(follow ? gettext("Not playing now. Replay:") : gettext("Replay"), player, attempt);
  let looked = Date.now();
  for (const view of steps) {
    while (isPaused()) await pause(250);
    draw({ ...record, ...view, id: `replay ${attempt}` });
    await pause(REPLAY_PACE);
    if (Date.now() < looked + LOOK_AROUND || document.hidden) continue;
    looked = Date.now();
    if ((await channel(""))?.live) return;
  }
  await pause(LINGER);
}

/** @param {any[]} games */
function list(games) {
  const latest = new Map(games.map((game) => [game.player.id, game]));
  const notes = [...latest.values()]
    .sort((a, b) => a.player.bot - b.player.bot || b.ranked - a.ranked)
    .map((game) => {
      const kind = !game.ranked ? gettext("Practice") : game.date ? gettext("Daily") : gettext("Race");
      return { ...game, note: `${kind} · ${ngettext("{count} watching", "{count} watching", game.watchers)}` };
    });
  tiles.show(notes);
  byId("nobody").hidden = games.length > 0;
}

byId("tv-pause").addEventListener("click", () => (byId("tv-pause").ariaPressed = `${!isPaused()}`));
new Connection("/ws/v1/lobby", { message: (frame) => frame.type === "games" && list(frame.games) });

for (let last = ""; ;) {
  const on = isPaused() ? null : await channel(last);
  last = on?.live?.id ?? on?.replay?.attempt ?? last;
  await (on?.live ? watch(on.live) : on ? rerun(on.replay) : pause(1000));
}
