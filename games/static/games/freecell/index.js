/** @import { Options } from "../types.js" */
import { gestures } from "./gestures.js";
import { layout } from "./layout.js";
import { cellsOf, rules } from "./rules.js";

/** @param {Options} options */
export default function (options) {
  const cells = cellsOf(options);
  return { ...rules(cells), ...gestures(cells), layout: layout(cells) };
}
