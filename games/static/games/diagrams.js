/** Draws each `[data-diagram]` with the table's own code. Its attribute holds a game, its options and piles. */
import { readMove } from "./notation.js";
import { GAMES } from "./registry.js";
import { Table } from "./table/table.js";

for (const board of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-diagram]"))) {
  const { game, options, piles, move } = JSON.parse(board.dataset.diagram ?? "");
  const table = new Table(board, GAMES[game](options));
  table.draw(piles, "none");
  // A picture is no table to play on, so programs that look for piles and cards must not find these.
  for (const element of board.querySelectorAll("[data-pile], [data-card]")) {
    for (const name of ["data-pile", "data-card"]) element.removeAttribute(name);
  }
  const shown = readMove(move ?? "");
  if (shown) {
    table.light("chosen", [{ pile: shown.from, index: piles[shown.from].length - shown.count }]);
    table.light("offered", [table.topOf(shown.to)]);
  }
}
