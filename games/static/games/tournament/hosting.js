/** The host's part of a tournament's page. */
/** @import { Tournament } from "./types.js" */
import { call } from "../../site/api.js";
import { byId } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { stageOf } from "./stage.js";

const unwanted = /** @type {HTMLSelectElement} */ (byId("unwanted"));
let path = "";
let listed = -1;

/** The page's own frames hold only the top of the table. @param {number} players */
async function listPlayers(players) {
  if (listed === players || !byId("hosting").hasAttribute("open")) return;
  listed = players;
  /** @type {Tournament | null} */
  const whole = await call("GET", `${path}?top=${players}`).catch(() => null);
  if (!whole) return void (listed = -1);
  const everyone = whole.standings.map(({ player }) => player).sort((a, b) => a.name.localeCompare(b.name));
  const options = everyone.map(({ id, name }) => new Option(name, id, false, id === unwanted.value));
  unwanted.replaceChildren(unwanted.options[0], ...options);
}

/** @param {Tournament} tournament */
export function showHosting(tournament) {
  const { running, next } = stageOf(tournament);
  path = `/tournaments/${tournament.id}`;
  byId("begin").hidden = !next || Boolean(next.starts_at) || !tournament.players;
  byId("close-round").hidden = !running;
  if (next) {
    byId("begin").dataset.api = `POST ${path}/rounds/${next.number}/start?top=0`;
    byId("begin")
      .querySelector("button")
      ?.replaceChildren(gettext("Start round {number}", { number: next.number }));
  }
  if (running) byId("close-round").dataset.api = `POST ${path}/rounds/${running.number}/close?top=0`;
  for (const id of ["hosting", "invitation"]) {
    document.getElementById(id)?.toggleAttribute("hidden", tournament.status === "finished");
  }
  const settings = /** @type {HTMLFormElement} */ (byId("settings"));
  if (!settings.ariaBusy) {
    settings.joining.checked = tournament.joining;
    settings.open_boards.checked = tournament.open_boards;
  }
  byId("hosting").ontoggle = () => listPlayers(tournament.players);
  listPlayers(tournament.players);
}

unwanted.addEventListener("change", () => {
  byId("remove").dataset.api = `DELETE ${path}/players/${unwanted.value}?top=0`;
});
