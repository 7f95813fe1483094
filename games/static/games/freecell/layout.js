/** @import { LayOut } from "../types.js" */
import { foundations, measure } from "../shared/layout.js";
import { COLUMNS } from "./rules.js";

/** Cells to the left and foundations to the right, as players know them. @param {string[]} cells @returns {LayOut} */
export const layout =
  (cells) =>
  ({ piles }, boardWidth, boardHeight, look) => {
    // A phone on its side has no height for a row above the columns.
    const beside = boardHeight < 420 && boardWidth > boardHeight * 1.25;
    // How far the cells and the foundations stand out from the columns. Upright, there is no width to spare.
    const aside = beside ? 1.15 : boardWidth < boardHeight ? 0 : 0.3;
    const last = 7 + 2 * aside;
    const { width, height, place, columns } = measure(boardWidth, boardHeight, last + 1, beside, look);
    const laid = foundations((n) => (beside ? place(last, n) : place(last - 3 + n)), "stack run");
    for (const [n, name] of cells.entries()) laid[name] = { box: beside ? place(0, n) : place(n), mark: "gap" };
    return { width, height, piles: { ...laid, ...columns(aside, COLUMNS, piles) } };
  };
