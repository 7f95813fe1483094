/** @import { Look, PileLayout } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { SUITS, isFaceDown } from "../notation.js";
import { cardName, suitName } from "../words.js";
import { COLUMNS, FOUNDATIONS } from "./rules.js";

const PROPORTION = 1.4;

/**
 * A long column gives up its face-down edges first, then the lower part of its last card, and only
 * then the strips that hold the indices.
 * @param {string[]} cards @param {number} width @param {number} room
 */
function fan(cards, width, room) {
  const height = width * PROPORTION;
  const down = cards.filter(isFaceDown).length;
  const covered = Math.max(1, cards.length - down - 1);
  const ideal = width < 70 ? width * 0.56 : width * 0.38;
  const readable = Math.min(ideal, Math.max(19, width * 0.28));
  const edge = Math.max(3, Math.min(width * 0.16, (room - height - covered * ideal) / (down || 1)));
  const left = room - down * edge;
  const lastShows = Math.max(Math.min(height, left - covered * readable), Math.min(readable, left / (covered + 1)));
  const strip = Math.min(ideal, (left - lastShows) / covered);
  return { strip, offsets: cards.map((_, index) => Math.min(index, down) * edge + Math.max(0, index - down) * strip) };
}

/** @type {Look["layout"]} */
function layout(piles, boardWidth, boardHeight) {
  const beside = boardWidth > boardHeight * 1.05;
  const margin = Math.max(3, Math.min(boardWidth, boardHeight) * (boardWidth > 500 ? 0.022 : 0.01));
  const slots = beside ? 8.2 : 7;
  const tallest = beside ? (boardHeight - 5 * margin) / 4 : boardHeight / 4.6;
  const width = Math.min((boardWidth - margin) / slots - margin, tallest / PROPORTION);
  const height = width * PROPORTION;
  const pitch = Math.min((boardWidth - 2 * margin - width) / (slots - 1), width * 1.22);
  const left = (boardWidth - pitch * (slots - 1) - width) / 2;
  const top = beside ? margin : height + 4 * margin;
  const room = boardHeight - top - 2;

  /** @type {Record<string, PileLayout>} */
  const laid = {};
  for (const [n, name] of COLUMNS.entries()) {
    laid[name] = { box: { x: left + n * pitch, y: top, width, height: room }, ...fan(piles[name], width, room) };
  }
  for (const [n, name] of FOUNDATIONS.entries()) {
    const x = left + (beside ? slots - 1 : 3 + n) * pitch;
    const y = beside ? margin + n * (height + margin) : 1.5 * margin;
    laid[name] = { box: { x, y, width, height }, offsets: piles[name].map(() => 0), emblem: SUITS[n], mark: "stack" };
  }
  return { width, height, piles: laid, ornaments: [] };
}

/** @param {string} pile */
const nameOf = (pile) =>
  COLUMNS.includes(pile)
    ? gettext("column {number}", { number: pile[1] })
    : gettext("the foundation of {suit}", { suit: suitName(SUITS[FOUNDATIONS.indexOf(pile)]) });

/** @type {Look} */
export const yukonLook = {
  layout,
  grid: [[...COLUMNS, ...FOUNDATIONS]],
  fetches: false,
  partners: () => [],
  nameOf,
  describe(piles, pile) {
    const cards = FOUNDATIONS.includes(pile) ? piles[pile].slice(-1) : piles[pile];
    const down = cards.filter(isFaceDown).length;
    const parts = cards.slice(down).map(cardName);
    if (down) parts.unshift(ngettext("{count} face down", "{count} face down", down));
    return parts.join(", ") || gettext("empty");
  },
  ruleAt(piles, pile) {
    if (FOUNDATIONS.includes(pile)) return gettext("A foundation builds from ace to king in one suit.");
    return piles[pile].length
      ? gettext("Columns build down in alternating colours.")
      : gettext("An empty column takes a king.");
  },
};
