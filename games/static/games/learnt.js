/** A lesson leaves no trace on the server, so the device remembers which are done, and hides their offers. */
import { kept } from "../site/storage.js";

const learnt = kept("lessons");

/** @returns {string[]} */
const games = () => learnt.get() ?? [];

/** @param {string} game */
export function noteAsLearnt(game) {
  learnt.set([...new Set([...games(), game])]);
}

// A style, since the parts of a page that hold the offers are replaced while it is open.
const hiding = new CSSStyleSheet();
for (const game of games()) hiding.insertRule(`[data-lesson="${CSS.escape(game)}"] { display: none !important }`);
document.adoptedStyleSheets.push(hiding);
