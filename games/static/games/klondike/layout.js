/** @import { Box, LayOut, Options, PileLayout, Position } from "../types.js" */
import { foundations, isTall, measure } from "../shared/layout.js";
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

  return (position, boardWidth, boardHeight, look) => {
    const { piles } = position;
    // A phone on its side has no height for a row above the columns.
    const beside = boardHeight < 420 && boardWidth > boardHeight * 1.25;
    // Upright, the stock is at the edge where the thumb is.
    const upright = boardWidth < boardHeight;
    const below = isTall(boardWidth, boardHeight);
    const slots = beside ? 9.3 : 7;
    const { width, height, pitch, place, placeBelow, columns } = measure(boardWidth, boardHeight, slots, beside, look);
    const inStockRow = below ? placeBelow : place;
    const step = beside ? { x: 0, y: width * 0.56 } : { x: pitch * 0.44, y: 0 };
    const laid = foundations((n) => (beside ? place(8.3, n) : place(upright && !below ? n : 3 + n)));
    laid.s = stock(position, inStockRow(upright ? 6 : 0));
    const waste = beside ? place(0, 1) : inStockRow(upright ? 5 : 1);
    // The fan opens to the right, so on the stock's left it must start further off.
    if (waste.x < laid.s.box.x) waste.x -= step.x * (fanned - 1);
    laid.w = fannedWaste(piles.w, waste, fanned, step);
    const fans = columns(beside ? 1.15 : 0, COLUMNS, piles, { below });
    return { width, height, piles: { ...laid, ...fans } };
  };
}
