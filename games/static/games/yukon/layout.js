/** @import { LayOut } from "../types.js" */
import { foundations, measure } from "../shared/layout.js";
import { COLUMNS } from "./rules.js";

/** @type {LayOut} */
export function layout({ piles }, boardWidth, boardHeight, look) {
  const beside = boardWidth > boardHeight * 1.05;
  const { width, height, place, columns } = measure(boardWidth, boardHeight, beside ? 8.2 : 7, beside, look);
  const laid = foundations((n) => (beside ? place(7.2, n) : place(3 + n)));
  return { width, height, piles: { ...laid, ...columns(0, COLUMNS, piles) } };
}
