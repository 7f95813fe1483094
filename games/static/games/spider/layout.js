/** @import { Box, LayOut, PileLayout, Piles, Point } from "../types.js" */
import { isUnseen } from "../notation.js";
import { isTall, measure } from "../shared/layout.js";
import { COLUMNS, FINISHED, rowsLeft, runOnTop } from "./rules.js";

const ROWS_DEALT = 5;

/** One back shows for each row that is left. @param {Piles} piles @param {Box} box @param {Point} spread @returns {PileLayout} */
function stock(piles, box, spread) {
  const rows = rowsLeft(piles);
  if (!rows) return { box, mark: "dead", emblem: "dead" };
  const steps = Math.max(ROWS_DEALT, rows) - 1;
  return {
    box: {
      x: box.x - Math.max(0, spread.x),
      y: box.y,
      width: box.width + Math.abs(spread.x),
      height: box.height + spread.y,
    },
    offsets: piles.s.map((_, index) => {
      const behind = (rows - 1 - Math.floor(index / COLUMNS.length)) / steps;
      return { x: Math.max(0, spread.x) - spread.x * behind, y: spread.y * behind };
    }),
    mark: "stack pressable",
    badge: `×${rows}`,
  };
}

/** A card whose face is on its way may well carry on the run under it. @param {string[]} cards */
function stillCards(cards) {
  const known = cards.slice(0, cards.findLastIndex((card) => !isUnseen(card)) + 1);
  return known.length - runOnTop(known);
}

/** @type {LayOut} */
export function layout({ piles }, boardWidth, boardHeight, look) {
  const beside = boardWidth > boardHeight * 1.05;
  const below = isTall(boardWidth, boardHeight);
  const slots = beside ? 11.15 : 10;
  const { width, height, pitch, place, placeBelow, columns } = measure(boardWidth, boardHeight, slots, beside, look);
  const inRow = below ? placeBelow : place;
  /** @type {Record<string, PileLayout>} */
  const laid = {
    s: beside
      ? stock(piles, place(10.15), { x: 0, y: height * 0.4 })
      : stock(piles, inRow(9), { x: pitch * (look.leftHanded ? -0.8 : 0.8), y: 0 }),
  };
  const runsFrom = place(10.15, 1.6);
  const step = Math.min(height * 0.45, (boardHeight - runsFrom.y - height * 1.1) / (FINISHED.length - 1));
  for (const [n, name] of FINISHED.entries()) {
    // Down a lane the runs overlap, so only the first one's place is marked.
    const isInUse = piles[name].length || n === 0;
    const box = beside ? { ...runsFrom, y: runsFrom.y + n * step, width: isInUse ? width : 0 } : inRow(n);
    laid[name] = { box, mark: "stack complete", gathers: true };
  }
  for (const [name, fan] of Object.entries(columns(0, COLUMNS, piles, { above: !beside && !below, below }))) {
    laid[name] = { ...fan, dimmed: stillCards(piles[name]) };
  }
  return { width, height, piles: laid };
}
