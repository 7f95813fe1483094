/** @import { Attempt } from "../types.js" */
/** @import { Screen } from "./screen.js" */
import { fetchUnlessDead } from "../../site/line.js";
import { byId, dialog, pause } from "../../site/page.js";
import { sound } from "./sound.js";

/** No part of the deal's weight, but there before any win. @type {Promise<typeof import("../table/celebration.js") | null>} */
let celebration;
const loadCelebration = () => (celebration ??= import("../table/celebration.js").catch(() => null));
for (const type of ["pointerdown", "keydown"]) addEventListener(type, loadCelebration, { once: true, capture: true });

/** @param {string} id */
export async function showResult(id) {
  for (;;) {
    const response = await fetchUnlessDead(`/games/${id}/result`).catch(() => null);
    if (response?.ok) {
      byId("result-body").innerHTML = await response.text(); // Our own template, which escapes names.
      document.dispatchEvent(new Event("result"));
      break;
    }
    // At random within the next span, so that a crowd that was turned away together does not return together.
    const seconds = Number(response?.headers.get("Retry-After")) || 2;
    await pause(seconds * 1000 * (1 + Math.random()));
  }
  for (const open of document.querySelectorAll("dialog")) open.close();
  dialog("result").showModal();
}

/** Celebrates a win, once the last cards have landed. @param {Screen} screen */
export async function cheer({ table }) {
  sound("win");
  await (await loadCelebration())?.celebrate(table.board);
}

/** @param {Screen} screen @param {Attempt} attempt As the server has confirmed it. */
export async function end(screen, attempt) {
  screen.setClock(attempt.milliseconds);
  byId("game").dataset.mode = "over";
  if (attempt.status === "won" && attempt.piles) await cheer(screen);
  await showResult(attempt.id);
}
