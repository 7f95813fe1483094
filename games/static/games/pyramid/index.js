/** @import { Options } from "../types.js" */
import { gestures } from "./gestures.js";
import { layout } from "./layout.js";
import { rules } from "./rules.js";

/** @param {Options} options */
export default (options) => ({ ...rules(options), ...gestures(options), layout: layout(options) });
