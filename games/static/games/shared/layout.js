/** Lays out columns, with the other piles in a row above them or in lanes beside them. */
/** @import { Box, PileLayout } from "../types.js" */
import { SUITS, isFaceDown } from "../notation.js";
import { FOUNDATIONS } from "./rules.js";

const PROPORTION = 1.4;

/**
 * Divides a board into slots of one card's width. A slot's number need not be whole.
 * @param {number} boardWidth @param {number} boardHeight @param {number} slots
 * @param {boolean} beside Whether the columns start at the top, with room for four cards down a lane.
 */
export function measure(boardWidth, boardHeight, slots, beside) {
  const margin = Math.max(3, Math.min(boardWidth, boardHeight) * (boardWidth > 500 ? 0.022 : 0.01));
  // Many columns on a phone need every pixel for their indices.
  const gap = boardWidth / slots < 40 ? margin * 0.4 : margin;
  const tallest = beside ? (boardHeight - 5 * margin) / 4 : boardHeight / 4.6;
  const width = Math.min((boardWidth - gap) / slots - gap, tallest / PROPORTION);
  const height = width * PROPORTION;
  const pitch = Math.min((boardWidth - 2 * gap - width) / (slots - 1), width * 1.22);
  const left = (boardWidth - pitch * (slots - 1) - width) / 2;
  const top = beside ? margin : height + 4 * margin;
  return {
    width,
    height,
    pitch,
    /** A card's place above the columns, or so many steps down a lane. @param {number} slot @returns {Box} */
    place: (slot, step = 0) => ({
      x: left + slot * pitch,
      y: beside ? margin + step * (height + margin) : 1.5 * margin,
      width,
      height,
    }),
    /** @param {number} slot @param {string[]} cards */
    column: (slot, cards) => fan(cards, { x: left + slot * pitch, y: top, width, height: boardHeight - top - 2 }),
  };
}

/**
 * A long column gives up its face-down edges first, then the lower part of its last card, and only
 * then the strips that hold the indices.
 * @param {string[]} cards @param {Box} box @returns {PileLayout}
 */
function fan(cards, box) {
  const { width, height: room } = box;
  const height = width * PROPORTION;
  const down = cards.filter(isFaceDown).length;
  const covered = Math.max(1, cards.length - down - 1);
  const ideal = width < 70 ? width * 0.56 : width * 0.38;
  const readable = Math.min(ideal, Math.max(19, width * 0.28));
  const edge = Math.max(3, Math.min(width * 0.16, (room - height - covered * ideal) / (down || 1)));
  const left = room - down * edge;
  const lastShows = Math.max(Math.min(height, left - covered * readable), Math.min(readable, left / (covered + 1)));
  const strip = Math.min(ideal, (left - lastShows) / covered);
  const offsets = cards.map((_, index) => ({
    x: 0,
    y: Math.min(index, down) * edge + Math.max(0, index - down) * strip,
  }));
  return { box, offsets, strip, open: true };
}

/** @param {(number: number) => Box} placeOf @returns {Record<string, PileLayout>} */
export const foundations = (placeOf, mark = "stack") =>
  Object.fromEntries(FOUNDATIONS.map((name, n) => [name, { box: placeOf(n), emblem: SUITS[n], mark }]));
