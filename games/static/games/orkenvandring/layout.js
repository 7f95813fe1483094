/** @import { LayOut, Layout, Options, Piles } from "../types.js" */
import { SUITS } from "../notation.js";
import { field } from "./rules.js";

/** @param {Options} options @returns {LayOut} */
export function layout(options) {
  const { rows, takes, runLength } = field(options);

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

  return ({ piles }, boardWidth, boardHeight) => {
    const narrow = boardWidth < 480;
    const margin = narrow ? 1 : Math.min(boardWidth, boardHeight) * 0.018;
    // On a phone the aces give up half their width, so that the thirteen cells keep theirs.
    const aces = !options.aces && options.suits === "free" ? 0 : narrow ? 0.5 : boardWidth < 700 ? 0.7 : 1.12;
    const rowRoom = (boardHeight - 2 * margin) / rows.length;
    const pitch = Math.min((boardWidth - 2 * margin) / (13 + aces), rowRoom / 1.05);
    const width = pitch - (narrow ? 0.5 : pitch * 0.06);
    const height = Math.min(width * (narrow ? 2.3 : width < 56 ? 1.7 : 1.44), rowRoom * 0.93);
    const rowPitch = Math.min(rowRoom, height * 1.3);
    const left = (boardWidth - pitch * (13 + aces) + pitch - width) / 2;
    /** @param {number} row */
    const top = (row) => (boardHeight - rowPitch * (rows.length - 1) - height) / 2 + row * rowPitch;

    /** @type {Layout} */
    const laid = { width, height, piles: {} };
    for (const [n, row] of rows.entries()) {
      const run = runLength(piles, row);
      for (const [column, cell] of row.entries()) {
        const dead = !piles[cell].length && !takes(piles, cell).length;
        laid.piles[cell] = {
          box: { x: left + (aces + column) * pitch, y: top(n), width, height },
          mark: column < run ? "run" : dead ? "dead" : "gap",
          emblem: dead ? "dead" : column === 0 && options.suits === "fixed" ? SUITS[n % 4] : undefined,
        };
      }
    }
    if (aces) {
      const aceWidth = Math.min(width, aces * pitch - (pitch - width) - 1);
      laid.ornaments = rowsOfAces(piles).map((row, ace) => ({
        card: `A${SUITS[ace % 4]}`,
        suitOnly: !options.aces,
        box: { x: left, y: top(row), width: aceWidth, height },
      }));
    }
    return laid;
  };
}
