/** Between rounds, the projector plays the best game of the round that has closed, over and over. */
/** @import { Round } from "./types.js" */
import { call } from "../../site/api.js";
import { byId, pause } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { named } from "../live/names.js";
import { SmallTable } from "../live/small-table.js";

const STEP = 800;
const REST = 4000;
const figure = byId("replay");
const table = new SmallTable(/** @type {HTMLElement} */ (figure.querySelector(".felt")));
/** @type {{ id: string } | null} */ let showing = null;

/** @param {Round} round @param {{ id: string }} turn */
async function play({ game, options }, turn) {
  let steps = null;
  while (showing === turn) {
    steps ??= (await call("GET", `/attempts/${turn.id}/steps`).catch(() => null))?.steps;
    for (const view of steps ?? []) {
      if (showing !== turn) return;
      await table.show({ ...view, id: turn.id, game, options });
      await pause(STEP);
    }
    await pause(REST);
  }
}

/** @param {Round} [round] One that has closed. Without it, nothing is shown. */
export function showWinningGame(round) {
  const best = round?.standings.find(({ points }) => points);
  figure.hidden = !best;
  if (best?.attempt === showing?.id) return;
  showing = best ? { id: best.attempt } : null;
  if (!round || !best || !showing) return;
  const caption = gettext("Best in round {number}:", { number: round.number });
  figure.querySelector("figcaption")?.replaceChildren(`${caption} `, ...named(best.player));
  play(round, showing);
}
