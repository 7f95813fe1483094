/** The host's part of a tournament's page. */
/** @import { Tournament } from "./types.js" */
import { call } from "../../site/api.js";
import { byId } from "../../site/page.js";
import { showBegin } from "./begin.js";
import { stageOf } from "./stage.js";

/** What is left of a round once the host has closed it. */
const WARNING = 30_000;
const unwanted = /** @type {HTMLSelectElement} */ (byId("unwanted"));
let path = "";
let listed = -1;

/** The page's own frames hold only the top of the table. @param {number} players */
async function listPlayers(players) {
  if (listed === players || !byId("hosting").hasAttribute("open")) return;
  listed = players;
  /** @type {Tournament | null} */
  const whole = await call("GET", `${path}?top=${players}`).catch(() => null);
  if (listed !== players) return; // A later list is on its way.
  if (!whole) return void (listed = -1);
  const everyone = whole.standings.map(({ player }) => player).sort((a, b) => a.name.localeCompare(b.name));
  const options = everyone.map(({ id, name }) => new Option(name, id, false, id === unwanted.value));
  unwanted.replaceChildren(unwanted.options[0], ...options);
}

/** @param {Tournament} tournament @param {number} skew */
export function showHosting(tournament, skew) {
  const { running } = stageOf(tournament);
  path = `/tournaments/${tournament.id}`;
  showBegin(tournament);
  const isClosing = Date.parse(running?.closes_at ?? "") - Date.now() - skew <= WARNING + 1000;
  byId("close-round").hidden = !running || isClosing;
  byId("end").hidden = isClosing && running === tournament.rounds.at(-1);
  if (running) byId("close-round").dataset.api = `POST ${path}/rounds/${running.number}/close?top=0`;
  for (const id of ["hosting", "invitation"]) {
    document.getElementById(id)?.toggleAttribute("hidden", tournament.status === "finished");
  }
  for (const name of /** @type {const} */ (["joining", "open_boards"])) {
    const form = /** @type {HTMLFormElement} */ (byId(name));
    if (!form.ariaBusy) form[name].checked = tournament[name];
  }
  byId("hosting").ontoggle = () => listPlayers(tournament.players);
  listPlayers(tournament.players);
}

unwanted.addEventListener("change", () => {
  byId("remove").dataset.subject = unwanted.selectedOptions[0].text;
  byId("remove").dataset.api = `DELETE ${path}/players/${unwanted.value}?top=0`;
});
