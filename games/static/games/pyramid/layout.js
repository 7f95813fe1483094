/** @import { Box, LayOut, Options, PileLayout, Position } from "../types.js" */
import { redealLimitOf } from "../shared/rules.js";
import { fannedWaste, stockWords } from "../shared/stock.js";
import { BUTTON, FANNED, buttonText, redealsInWords } from "./gestures.js";
import { ROWS, isCovered } from "./rules.js";

const PARTNERS = ["AQ", "2J", "3T", "49", "58", "67"];
// All lengths here are in card widths, and a box is [x, y, width, height].
const CARD = [1, 1.4];
const PITCH = 1.03;
const FAN = 0.44;

/** The other piles lie below the pyramid, with the button under the right thumb. @param {number} room The height. */
function upright(room) {
  const step = Math.min(1.2, (room - 4.35) / 6);
  const below = 6 * step + CARD[1];
  return {
    step,
    size: [7.46, below + 2.95],
    f1: [0.08, below + 1.2, ...CARD],
    w: [1.7, below + 1.2, ...CARD],
    s: [3.34, below + 1.2, ...CARD],
    button: [4.6, below + 1.1, 2.78, 1.6],
    legend: [0.08, below + 0.35, 7.3, 0.45],
  };
}

/** The other piles lie in the corners beside the peak. */
const WIDE = {
  step: 0.7,
  size: [9.8, 5.85],
  f1: [0.12, 0, ...CARD],
  w: [7.1, 0, ...CARD],
  s: [8.68, 0, ...CARD],
  button: [7.15, 1.52, 2.53, 1.16],
  legend: [1.35, 0, 1, 2.6],
};

/** @param {Options} options @returns {LayOut} */
export function layout(options) {
  const redealLimit = redealLimitOf(options);

  /** @param {Position} position @param {Box} box @returns {PileLayout} */
  function button(position, box) {
    const [word] = stockWords(position, redealLimit);
    if (!word) return { box, mark: "dead", emblem: "dead" };
    const badge = `${buttonText(position.piles)}\n${redealsInWords(redealLimit - position.redeals)}`;
    return { box, mark: "pressable", emblem: word === "draw" ? "left" : "again", badge };
  }

  return (position, boardWidth, boardHeight, look) => {
    const { piles } = position;
    const isWide = boardWidth > boardHeight * 1.15;
    const plan = isWide ? WIDE : upright(Math.max(8.4, (boardHeight / boardWidth) * 7.46));
    const [across, down] = plan.size;
    const width = Math.min(boardWidth / across, boardHeight / down);
    const left = (boardWidth - across * width) / 2;
    const top = (boardHeight - down * width) / 2 + 0.12 * width;
    /** @param {number[]} box @returns {Box} */
    const scaled = ([x, y, w, h]) => ({ x: left + x * width, y: top + y * width, width: w * width, height: h * width });
    /** For the left hand, all but the pyramid changes sides. @param {number[]} box @param {number} fan Its width. */
    const aside = ([x, y, w, h], fan = 0) => scaled([look.leftHanded ? across - x - w - fan : x, y, w, h]);

    /** @type {Record<string, PileLayout>} */
    const laid = {
      f1: { box: aside(plan.f1), mark: "stack", dimmed: piles.f1.length },
      w: {
        ...fannedWaste(piles.w, aside(plan.w, FAN * (FANNED - 1)), FANNED, { x: FAN * width, y: 0 }),
        dimmed: piles.w.length - 1,
      },
      s: { box: aside(plan.s), mark: "stack", badge: piles.s.length ? `${piles.s.length}` : undefined },
      [BUTTON]: button(position, aside(plan.button)),
    };
    for (const [row, places] of ROWS.entries()) {
      for (const [n, name] of places.entries()) {
        const at = [(across - 1) / 2 + (n - row / 2) * PITCH, row * plan.step];
        const box = scaled(piles[name].length ? [...at, ...CARD] : [...at, 0, 0]);
        laid[name] = { box, dimmed: Number(isCovered(piles, name)) };
      }
    }
    const legend = { groups: PARTNERS, size: width * (isWide ? 0.27 : 0.32), box: aside(plan.legend) };
    return { width, height: width * CARD[1], piles: laid, legend };
  };
}
