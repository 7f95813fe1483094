/** The simple hint, and why it is good. */
/** @import { Step } from "../../memory.js" */
/** @import { Position, Rules } from "../../types.js" */
import { keyOf } from "../../dead-end.js";
import { awaitsFace } from "../../memory.js";
import { isPair, movesOf } from "../../notation.js";
import { isColumn } from "../../shared/rules.js";
import { joinsSuit, wayForward } from "./ways.js";

/** As `Gain` names it in games/rules/gains.py. @param {Rules} rules @param {Position} before @param {string} entry @param {Position} after */
function gainOf(rules, { piles }, entry, after) {
  if (rules.hidden(after.piles) < rules.hidden(piles)) return "turn";
  if (rules.placed(after.piles) > rules.placed(piles)) return "place";
  const [move] = movesOf(entry);
  if (move && !isPair(entry) && isColumn(move.to)) {
    if (move.from === "w") return "waste";
    if (isColumn(move.from) && piles[move.to].length && !after.piles[move.from].length) return "column";
    if (joinsSuit(piles, move)) return "suit";
  }
  return awaitsFace(after.piles) ? "news" : "";
}

/** The first gain along a line, as the `code` of a `Reason`. @param {Rules} rules @param {Position} position @param {string[]} line */
function reasonFor(rules, position, line) {
  for (const [index, entry] of line.entries()) {
    const after = rules.apply(position, entry);
    const gain = after ? gainOf(rules, position, entry, after) : "news";
    if (gain || !after) return index ? `toward ${gain}` : gain;
    position = after;
  }
  return "";
}

/**
 * It keeps to a line for as long as the player does. Each line ends in a gain, in unseen cards or in a position that
 * is new, so hints cannot lead in a circle.
 * @param {Rules} rules
 * @returns {(step: Step) => { hint: string | null, reason: string }}
 */
export function adviser(rules) {
  /** What is left of the line, from each position along it. @type {Map<string, string[]>} */
  const plan = new Map();

  /** @param {Step} step */
  function planFrom(step) {
    const line = wayForward(rules, step);
    plan.clear();
    /** @type {Position | null} */
    let position = step.position;
    for (let index = 0; position && index < line.length; index++) {
      plan.set(keyOf(rules, position), line.slice(index));
      position = rules.apply(position, line[index]);
    }
    return line;
  }

  return (step) => {
    const line = plan.get(keyOf(rules, step.position)) ?? planFrom(step);
    return { hint: line[0] ?? null, reason: reasonFor(rules, step.position, line) };
  };
}
