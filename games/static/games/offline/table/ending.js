/** The result of a game on the device, and what has become of it. */
/** @import { Screen } from "../../play/screen.js" */
/** @import { Attempt } from "../../types.js" */
/** @import { Saved } from "../types.js" */
import { byId, clock, dialog } from "../../../site/page.js";
import { gettext } from "../../../site/text.js";
import { cheer } from "../../play/ending.js";
import { offerRecord } from "../record.js";
import { games, onChange } from "../saved.js";
import { sync } from "../sync.js";

/** @param {Attempt} attempt @param {number} goal */
function headline({ status, placed, moves }, goal) {
  if (status === "won") return gettext("Solved!");
  return placed && moves ? gettext("{placed} of {goal} cards placed", { placed, goal }) : gettext("Not this time");
}

/** @param {Saved | undefined} saved */
function showFate(saved) {
  if (!saved) return;
  const fate = saved.attempt ? "sent" : saved.refusal ? "refused" : "waiting";
  for (const part of document.querySelectorAll("[data-fate]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-fate") !== fate);
  }
  byId("refusal").textContent = saved.refusal ?? "";
  if (saved.refusal) offerRecord(byId("record"), saved);
  if (!saved.attempt) return;
  byId("stored-game").setAttribute("href", `/games/${saved.attempt}`);
  for (const link of document.querySelectorAll("[href$='?review=1']")) {
    link.setAttribute("href", `/games/${saved.attempt}?review=1`);
  }
}

export function showResult() {
  for (const open of document.querySelectorAll("dialog")) open.close();
  dialog("result").showModal();
}

/** @param {Screen} screen @param {Attempt} attempt */
export async function end(screen, attempt) {
  screen.setClock(attempt.milliseconds);
  byId("game").dataset.mode = "over";
  byId("result-title").textContent = headline(attempt, screen.game.goal);
  byId("result-clean").hidden = attempt.status !== "won" || !attempt.clean;
  byId("result-moves").textContent = `${attempt.moves}`;
  byId("result-time").textContent = clock(attempt.milliseconds);
  const follow = async () => showFate(await games.get(attempt.id));
  onChange(follow);
  addEventListener("online", sync);
  await follow();
  sync();
  if (attempt.status === "won") await cheer(screen);
  showResult();
}
