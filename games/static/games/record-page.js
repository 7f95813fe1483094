/** Replays a record from a file, or one that the page holds. The server checks it and stores nothing. */
import { call } from "../site/api.js";
import { byId, input } from "../site/page.js";
import { gettext, ngettext } from "../site/text.js";
import { Screen } from "./play/screen.js";
import { loadGame } from "./registry.js";
import { MoveList } from "./replay/move-list.js";
import { answersFor, linesOf } from "./replay/record-lines.js";
import { Viewer, allPages, reelOf } from "./replay/viewer.js";

const viewer = new Viewer();
const moveList = new MoveList(viewer);

/** @param {File} file @param {number} at */
async function open(file, at = Infinity) {
  const verdict = Object.assign(byId("verdict"), { hidden: false, textContent: gettext("Checking…") });
  try {
    const film = await allPages("/records/check", (path) => call("POST", path, file));
    const { fault } = film;
    const game = await loadGame(film);
    byId("board").replaceWith(byId("board").cloneNode()); // A table belongs to one game.
    byId("game").dataset.mode = "replay";
    moveList.load(game, film);
    viewer.load(reelOf(new Screen(game), film), at);
    const place = Number.isInteger(fault?.index)
      ? gettext("Entry {number} is illegal.", { number: fault.index + 1 })
      : "";
    const finding = fault ? `${place} ${fault.detail}` : gettext("Every move is legal, and every claim holds.");
    Object.assign(verdict, { textContent: `${file.name}: ${finding}`, hidden: !file.name });
  } catch (error) {
    viewer.jump(viewer.at);
    byId("game").classList.add("veiled");
    byId("game").dataset.mode = "";
    verdict.textContent = `${file.name}: ${/** @type {Error} */ (error).message}`;
  }
}

/** Lists the games of a file that has many, each with its answer, and shows the first that does not hold. @param {File} file */
async function openAny(file) {
  const list = byId("games").cloneNode();
  if (!(list instanceof HTMLSelectElement)) return;
  byId("games").replaceWith(list);
  const lines = await linesOf(file);
  list.hidden = !lines;
  if (!lines) return open(file);
  const show = () => open(new File([lines[list.selectedIndex]], `${list.selectedIndex + 1}`));
  const verdict = Object.assign(byId("verdict"), { hidden: false });
  const faults = [];
  try {
    for await (const answers of answersFor(lines)) {
      if (!list.isConnected) return; // Another file has been opened.
      for (const { holds, detail } of answers) {
        if (!holds) faults.push(list.length);
        list.add(new Option(`${list.length + 1}. ${holds ? "✓" : "✗"} ${detail}`));
      }
      verdict.textContent = `${gettext("Checking…")} ${list.length}/${lines.length}`;
    }
  } catch (error) {
    verdict.textContent = /** @type {Error} */ (error).message;
    return;
  }
  list.selectedIndex = faults[0] ?? 0;
  list.addEventListener("change", show);
  await show();
  const parts = { count: faults.length, total: lines.length };
  verdict.textContent = faults.length
    ? ngettext("{count} of {total} games does not hold.", "{count} of {total} games do not hold.", faults.length, parts)
    : gettext("All {total} games hold.", parts);
}

if (document.getElementById("record")) {
  open(new File([byId("record").textContent], ""), Number(new URLSearchParams(location.search).get("move")) || 0);
}
input("file").addEventListener("change", async () => {
  const [file] = input("file").files ?? [];
  if (file) await openAny(file);
  input("file").value = ""; // So that the same file, mended, can be opened again.
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files[0]) openAny(event.dataTransfer.files[0]);
});
