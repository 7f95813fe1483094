/** @import { Attempt } from "../types.js" */
/** @import { Screen } from "./screen.js" */
import { byId, dialog, pause } from "../../site/page.js";
import { celebrate } from "../table/celebration.js";
import { sound } from "./sound.js";

/** @param {string} id */
export async function showResult(id) {
  for (;;) {
    const response = await fetch(`/games/${id}/result`).catch(() => null);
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
  await celebrate(table.board);
}

/** @param {Screen} screen @param {Attempt} attempt As the server has confirmed it. */
export async function end(screen, attempt) {
  screen.setClock(attempt.milliseconds);
  byId("game").dataset.mode = "over";
  if (attempt.status === "won" && attempt.piles) await cheer(screen);
  await showResult(attempt.id);
}
