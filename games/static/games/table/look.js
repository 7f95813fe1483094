/** How the player wants the table, and the order in which its piles are then seen. */
/** @import { Layout, Look } from "../types.js" */

/** A picture of a game is the same for everyone, since its caption may point into it. @param {HTMLElement} board @returns {Look} */
export function lookOf(board) {
  if (!board.closest(".game")) return {};
  const { leftHanded, largePrint, foldRows } = document.documentElement.dataset;
  return {
    leftHanded: leftHanded === "on",
    largePrint: largePrint === "on",
    foldRows: foldRows === "on" && matchMedia("(orientation: portrait)").matches && !board.closest(".beside"),
  };
}

/**
 * The rows that an arrow key passes through: from left to right, the columns before what lies above or below them.
 * @param {string[][]} grid @param {Layout} layout @param {boolean} isVertical
 */
export function rowsAsSeen(grid, { piles, lines }, isVertical) {
  if (lines) return isVertical ? lines : grid;
  const column = Object.values(piles).find(({ open }) => open)?.box;
  /** @param {string} name */
  function order(name) {
    const { x, y, width, height } = piles[name].box;
    const level = !column ? 0 : y + height <= column.y ? 1 : y >= column.y + column.height ? 2 : 0;
    return level * 1e5 + Math.round(x + width);
  }
  return grid.map((row) => row.toSorted((a, b) => order(a) - order(b)));
}
