/** @import { Box, LayOut, Layout, Options, Piles } from "../types.js" */
import { SUITS } from "../notation.js";
import { field } from "./rules.js";

/**
 * @typedef {object} Plan
 * @property {number} width Of a card.
 * @property {number} height Of a card.
 * @property {(row: number, column: number) => Box} boxOf The ace is in column -1.
 * @property {Box[]} [bands]
 */

// With its ace a row has fourteen places, so it folds into two even lines.
const LINE = 7;

/** Each row on two lines, read as a text is. @param {number} boardWidth @param {number} boardHeight @returns {Plan} */
function folded(boardWidth, boardHeight) {
  const gap = boardWidth * 0.006;
  const rowPitch = boardHeight / 4;
  const room = (rowPitch * 0.92 - 3 * gap) / 2;
  const width = Math.min((boardWidth - 3 * gap) / LINE - gap, room);
  const height = Math.min(room, width * 1.5);
  const left = (boardWidth - LINE * (width + gap) + gap) / 2;
  /** @param {number} row */
  const middle = (row) => (row + 0.5) * rowPitch;
  return {
    width,
    height,
    boxOf: (row, column) => ({
      x: left + ((column + 1) % LINE) * (width + gap),
      y: middle(row) + (column + 1 < LINE ? -height - gap / 2 : gap / 2),
      width,
      height,
    }),
    bands: [0, 1, 2, 3].map((row) => ({
      x: left - gap,
      y: middle(row) - height - 1.5 * gap,
      width: boardWidth - 2 * (left - gap),
      height: 2 * height + 3 * gap,
    })),
  };
}

/** @param {number} boardWidth @param {number} boardHeight @param {number} rows @param {boolean} hasAces @returns {Plan} */
function straight(boardWidth, boardHeight, rows, hasAces) {
  const narrow = boardWidth < 480;
  const margin = narrow ? 1 : Math.min(boardWidth, boardHeight) * 0.012;
  // On a phone the aces give up half their width, so that the thirteen cells keep theirs.
  const aces = !hasAces ? 0 : narrow ? 0.5 : boardWidth < 700 ? 0.7 : 1.12;
  const rowRoom = (boardHeight - 2 * margin) / rows;
  const pitch = Math.min((boardWidth - 2 * margin) / (13 + aces), rowRoom / 1.05);
  const width = pitch - (narrow ? 0.5 : pitch * 0.05);
  const height = Math.min(width * (narrow ? 2.3 : width < 56 ? 1.8 : 1.55), rowRoom * 0.93);
  const rowPitch = Math.min(rowRoom, height * 1.7);
  const left = (boardWidth - pitch * (13 + aces) + pitch - width) / 2;
  const top = (boardHeight - rowPitch * (rows - 1) - height) / 2;
  const aceWidth = Math.min(width, aces * pitch - (pitch - width) - 1);
  return {
    width,
    height,
    boxOf: (row, column) => ({
      x: column < 0 ? left : left + (aces + column) * pitch,
      y: top + row * rowPitch,
      width: column < 0 ? aceWidth : width,
      height,
    }),
  };
}

/** @param {Options} options @returns {LayOut} */
export function layout(options) {
  const { rows, takes, runLength } = field(options);
  const hasAces = Boolean(options.aces) || options.suits !== "free";

  /** The row where each ace stands: by its two, else at home, else wherever is left. @param {Piles} piles */
  function rowsOfAces(piles) {
    const homes = rows.map((_, row) => SUITS[row % 4]);
    const wanted = rows.map((row) => (runLength(piles, row) ? piles[row[0]][0][1] : null));
    const standing = homes.map((suit, row) => (wanted[row] === suit ? row : -1));
    for (const [row, suit] of wanted.entries()) {
      if (suit && standing[row] !== row) standing[homes.findIndex((s, ace) => s === suit && standing[ace] < 0)] = row;
    }
    for (const ace of homes.keys()) if (standing[ace] < 0 && !standing.includes(ace)) standing[ace] = ace;
    for (const ace of homes.keys()) {
      if (standing[ace] < 0) standing[ace] = homes.findIndex((_, row) => !standing.includes(row));
    }
    return standing;
  }

  return ({ piles }, boardWidth, boardHeight, look) => {
    const folds = look.foldRows && options.decks === 1;
    const { boxOf, ...plan } = folds
      ? folded(boardWidth, boardHeight)
      : straight(boardWidth, boardHeight, rows.length, hasAces);
    /** @type {Layout} */
    const laid = { ...plan, piles: {} };
    if (folds) laid.lines = rows.flatMap((row) => [row.slice(0, LINE - 1), row.slice(LINE - 1)]);
    for (const [n, row] of rows.entries()) {
      const run = runLength(piles, row);
      for (const [column, cell] of row.entries()) {
        const dead = !piles[cell].length && !takes(piles, cell).length;
        laid.piles[cell] = {
          box: boxOf(n, column),
          mark: column < run ? "run" : dead ? "dead" : "gap",
          emblem: dead ? "dead" : column === 0 && options.suits === "fixed" ? SUITS[n % 4] : undefined,
        };
      }
    }
    if (hasAces) {
      laid.ornaments = rowsOfAces(piles).map((row, ace) => ({
        card: `A${SUITS[ace % 4]}`,
        suitOnly: !options.aces,
        isUndecided: options.suits === "free" && !runLength(piles, rows[row]),
        box: boxOf(row, -1),
      }));
    }
    return laid;
  };
}
