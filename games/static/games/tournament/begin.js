/** The host's button for the next round, as in `games/tournament/begin.html`. */
/** @import { Tournament } from "./types.js" */
import { byId } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { say, stageOf } from "./stage.js";

/** @param {Tournament} tournament */
export function showBegin(tournament) {
  const { next } = stageOf(tournament);
  const form = byId("begin");
  form.hidden = !next || Boolean(next.starts_at) || !tournament.players;
  if (!next) return;
  if (next.deal_ready) form.querySelector("[data-code=deal_not_ready]")?.remove();
  const { number } = next;
  form.dataset.api = `POST /tournaments/${tournament.id}/rounds/${number}/start?top=0`;
  say(/** @type {HTMLElement} */ (form.querySelector("button")), gettext("Start round {number}", { number }));
}
