/** @import { LayOut } from "../types.js" */
import { foundations, measure } from "../shared/layout.js";
import { COLUMNS } from "./rules.js";

/** @type {LayOut} */
export function layout({ piles }, boardWidth, boardHeight) {
  const beside = boardWidth > boardHeight * 1.05;
  const { width, height, place, column } = measure(boardWidth, boardHeight, beside ? 8.2 : 7, beside);
  const laid = foundations((n) => (beside ? place(7.2, n) : place(3 + n)));
  for (const [n, name] of COLUMNS.entries()) laid[name] = column(n, piles[name]);
  return { width, height, piles: laid };
}
