import { gestures } from "./gestures.js";
import { layout } from "./layout.js";
import { rules } from "./rules.js";

export default () => ({ ...rules, ...gestures, layout });
