/** The page is written for a game's default options. This makes it true of the game that is played. */
/** @import { Options, Rules } from "../../types.js" */
/** @import { Saved } from "../types.js" */
import { byId, element } from "../../../site/page.js";
import { gettext } from "../../../site/text.js";

/**
 * A text's lines, and how each option changes them: see games/offline/wording.py.
 * @typedef {{ lines: string[], changes: Record<string, { drops: string[], adds: [number, string][] }> }} Wording
 */

/** @param {Wording} wording @param {Options} options */
export function linesFor({ lines, changes }, options) {
  const chosen = Object.entries(options).flatMap(([name, value]) => {
    const change = changes[`${name}=${JSON.stringify(value)}`] ?? (value !== null && changes[name]);
    return change ? [{ ...change, value }] : [];
  });
  /** @type {[number, string][]} */
  const placed = [...lines.entries()].filter(([, line]) => !chosen.some(({ drops }) => drops.includes(line)));
  for (const { adds, value } of chosen) {
    for (const [place, line] of adds) placed.push([place, line.replace("{value}", `${value}`)]);
  }
  return placed.sort(([a], [b]) => a - b).map(([, line]) => line);
}

/** @param {string} selector */
const all = (selector) => document.querySelectorAll(selector);

/** @param {Saved} saved */
const isDoubtful = ({ grade, wanted }) => !grade && Boolean(wanted.grade || wanted.winnable);

/**
 * @param {Saved} saved @param {Rules} rules
 * @param {{ variants: Wording, brief: Wording, grades: Record<string, string> }} words
 */
export function dress(saved, { goal, redealLimit }, { variants, brief, grades }) {
  const { options, seed, grade } = saved;
  for (const [name, value] of Object.entries(options)) {
    for (const figure of all(`[data-not-with="${name}=${value}"]`)) figure.remove();
  }
  const facts = linesFor(variants, options);
  for (const line of all("[data-variants]")) line.textContent = facts.map((fact) => ` · ${fact}`).join("");
  if (grade) facts.push(grades[grade]);
  // Beside options, a phone has no room for it.
  else if (isDoubtful(saved) && !facts.length) facts.push(gettext("May not be winnable"));
  all(".game-head hgroup p")[0].append(facts.map((fact) => ` · ${fact}`).join(""));
  all("#help ul")[0].replaceChildren(...linesFor(brief, options).map((line) => element("li", {}, line)));
  for (const limit of all("[data-figure=placed] + small")) limit.textContent = `/${goal}`;
  for (const limit of all("[data-figure=redeals] + small")) {
    limit.textContent = `/ ${redealLimit === Infinity ? "∞" : redealLimit}`;
  }
  byId("seed").textContent = seed;
}

/** How the deal falls short of what was asked for, if it does. @param {Saved} saved @param {boolean} isStandard */
export function shortfall(saved, isStandard) {
  if (isDoubtful(saved)) {
    return isStandard
      ? gettext("This device has no winnable deals left. This one may not be winnable.")
      : gettext("With these options and no network, the deal may not be winnable.");
  }
  const isOtherGrade = saved.wanted.grade && saved.wanted.grade !== saved.grade;
  return isOtherGrade ? gettext("This device has no more deals of that grade. This one can be won too.") : "";
}
