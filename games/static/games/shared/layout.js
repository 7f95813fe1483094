/** Lays out columns, with the other piles in a row above them or in lanes beside them. */
/** @import { Box, Look, PileLayout, Piles } from "../types.js" */
import { SUITS, showsFace } from "../notation.js";
import { FOUNDATIONS } from "./rules.js";

// A card's height in widths. A tall board has height to spare, and gets taller cards.
const PROPORTION = { usual: 1.4, tallest: 1.6 };

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** On a tall phone the stock lies below the columns, where the thumb is. @param {number} width @param {number} height */
export const isTall = (width, height) => height > width * 1.55;

/**
 * Divides a board into slots of one card's width. A slot's number need not be whole.
 * @param {number} boardWidth @param {number} boardHeight @param {number} slots
 * @param {boolean} beside Whether the columns start at the top, with room for four cards down a lane.
 * @param {Look} look
 */
export function measure(boardWidth, boardHeight, slots, beside, look) {
  const margin = Math.max(3, Math.min(boardWidth, boardHeight) * (boardWidth > 500 ? 0.016 : 0.01));
  // Many columns on a phone need every pixel for their indices.
  const gap = Math.min(margin, (boardWidth / slots) * (boardWidth / slots < 40 ? 0.035 : 0.06));
  const tallest = beside ? (boardHeight - 5 * margin) / 4 : boardHeight / 4.2;
  const width = Math.min((boardWidth - gap) / slots - gap, tallest / PROPORTION.usual);
  const height = width * clamp(PROPORTION.usual, (0.9 * boardHeight) / boardWidth, PROPORTION.tallest);
  const pitch = Math.min((boardWidth - 2 * gap - width) / (slots - 1), width * 1.35);
  const left = (boardWidth - pitch * (slots - 1) - width) / 2;
  const row = height + 3 * margin;
  /** For the left hand, the other piles change sides. @param {number} slot */
  const xOf = (slot) => left + (look.leftHanded ? slots - 1 - slot : slot) * pitch;
  return {
    width,
    height,
    pitch,
    /** A card's place above the columns, or so many steps down a lane. @param {number} slot @returns {Box} */
    place: (slot, step = 0) => ({ x: xOf(slot), y: margin + step * (height + margin), width, height }),
    /** A card's place below the columns. @param {number} slot @returns {Box} */
    placeBelow: (slot) => ({ x: xOf(slot), y: boardHeight - height - margin, width, height }),
    /**
     * Side by side from a slot, and from left to right for either hand, as their numbers say.
     * @param {number} slot @param {string[]} names @param {Piles} piles
     * @param {{ above?: boolean, below?: boolean }} others Where there are rows of other piles.
     * @returns {Record<string, PileLayout>}
     */
    columns(slot, names, piles, { above = !beside, below = false } = {}) {
      const first = Math.min(xOf(slot), xOf(slot + names.length - 1));
      const y = above ? row : margin;
      const room = boardHeight - y - (below ? row : 2);
      const boxes = names.map((_, n) => ({ x: first + n * pitch, y, width, height: room }));
      return Object.fromEntries(names.map((name, n) => [name, fan(piles[name], boxes[n], height, look, !below)]));
    },
  };
}

/**
 * How much of a face-down and of a face-up card to show: what is comfortable, and more as far as there is room.
 * @param {Box} box @param {number} height @param {number} down @param {number} covered @param {Look} look
 */
function opening({ width, height: room }, height, down, covered, look) {
  const edge = width * 0.16;
  const strip = width * (width < 70 || look.largePrint ? 0.56 : 0.38);
  const moreEdge = clamp(edge, room / 18, height * 0.4) - edge;
  // Any further, and the top of a small card's large suit would peep out.
  const moreStrip = clamp(strip, room / 10, height - width * 0.66) - strip;
  const spare = room - height - down * edge - covered * strip;
  const share = clamp(0, spare / (down * moreEdge + covered * moreStrip || 1), 1);
  return { edge: edge + share * moreEdge, strip: strip + share * moreStrip };
}

/**
 * A long column gives up its face-down edges first, then the lower part of its last card, and only
 * then the strips that hold the indices.
 * @param {string[]} cards @param {Box} box @param {number} height Of a card. @param {Look} look
 * @param {boolean} isLowest Whether nothing lies below, so that the last card may reach over the board's edge.
 * @returns {PileLayout}
 */
function fan(cards, box, height, look, isLowest) {
  const room = box.height;
  // A dealt card whose face is on its way takes its final place at once.
  const firstUp = cards.findIndex(showsFace);
  const down = firstUp < 0 ? cards.length : firstUp;
  const covered = Math.max(1, cards.length - down - 1);
  const ideal = opening(box, height, down, covered, look);
  const readable = isLowest ? Math.min(ideal.strip, 19) : 0;
  const edge = clamp(2, (room - height - covered * ideal.strip) / (down || 1), ideal.edge);
  const left = room - down * edge;
  const lastShows = Math.max(Math.min(height, left - covered * readable), Math.min(readable, left / (covered + 1)));
  const strip = Math.min(ideal.strip, (left - lastShows) / covered);
  const offsets = cards.map((_, index) => ({
    x: 0,
    y: Math.min(index, down) * edge + Math.max(0, index - down) * strip,
  }));
  return { box, offsets, strip, open: true };
}

/** @param {(number: number) => Box} placeOf @returns {Record<string, PileLayout>} */
export const foundations = (placeOf, mark = "stack") =>
  Object.fromEntries(FOUNDATIONS.map((name, n) => [name, { box: placeOf(n), emblem: SUITS[n], mark }]));
