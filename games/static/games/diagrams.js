/** Draws each `[data-diagram]` with the table's own code. Its attribute holds a game, its options and a position. */
import { movesOf } from "./notation.js";
import { loadGame } from "./registry.js";
import { Table } from "./table/table.js";

/** @param {HTMLElement} board */
async function draw(board) {
  const { game, options, piles, redeals, move } = JSON.parse(board.dataset.diagram ?? "");
  const table = new Table(board, await loadGame({ game, options }));
  table.draw({ piles, redeals }, "none");
  // A picture is no table to play on, so programs that look for piles and cards must not find these.
  for (const element of board.querySelectorAll("[data-pile], [data-card]")) {
    for (const name of ["data-pile", "data-card"]) element.removeAttribute(name);
  }
  table.lightEntry("offered", move);
  const [shown] = movesOf(move);
  if (shown) table.light("chosen", [{ pile: shown.from, index: piles[shown.from].length - shown.count }]);
}

const drawn = new WeakSet();

function drawNew() {
  for (const board of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-diagram]"))) {
    if (!drawn.has(board)) draw(board);
    drawn.add(board);
  }
}

drawNew();
document.addEventListener("refreshed", drawNew);
