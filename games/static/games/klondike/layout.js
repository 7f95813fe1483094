/** @import { Box, LayOut, Options, PileLayout, Position } from "../types.js" */
import { foundations, measure } from "../shared/layout.js";
import { redealLimitOf } from "../shared/rules.js";
import { fannedWaste } from "../shared/stock.js";
import { COLUMNS } from "./rules.js";

/** @param {Options} options @returns {LayOut} */
export function layout(options) {
  const fanned = Number(options.draw);
  const redealLimit = redealLimitOf(options);

  /** It counts its cards, and when it is empty, says whether they will come again. @param {Position} position @param {Box} box @returns {PileLayout} */
  function stock({ piles, redeals }, box) {
    const left = redealLimit - redeals;
    if (piles.s.length) return { box, mark: "stack pressable", badge: `${piles.s.length}` };
    if (COLUMNS.every((name) => !piles[name].length) && !piles.w.length) return { box };
    if (!left || !piles.w.length) return { box, mark: "dead", emblem: "dead" };
    return { box, mark: "pressable", emblem: "again", badge: left < Infinity ? `×${left}` : undefined };
  }

  return (position, boardWidth, boardHeight) => {
    const { piles } = position;
    // A phone on its side has no height for a row above the columns.
    const beside = boardHeight < 420 && boardWidth > boardHeight * 1.25;
    // Upright, the stock is at the right edge, where the thumb is.
    const upright = boardWidth < boardHeight;
    const { width, height, pitch, place, column } = measure(boardWidth, boardHeight, beside ? 9.3 : 7, beside);
    const laid = foundations((n) => (beside ? place(8.3, n) : place(upright ? n : 3 + n)));
    const wastePlace = beside ? place(0, 1) : place(!upright ? 1 : fanned > 1 ? 4.1 : 5);
    laid.s = stock(position, place(upright ? 6 : 0));
    laid.w = fannedWaste(piles.w, wastePlace, fanned, beside ? { x: 0, y: width * 0.56 } : { x: pitch * 0.44, y: 0 });
    for (const [n, name] of COLUMNS.entries()) laid[name] = column(beside ? n + 1.15 : n, piles[name]);
    return { width, height, piles: laid };
  };
}
