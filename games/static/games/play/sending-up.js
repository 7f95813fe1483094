/**
 * Safe cards that go up by themselves. They are ordinary entries, so which ones a move set off is read from the
 * standing moves, and a reload changes nothing.
 */
/** @import { Step } from "../memory.js" */
/** @import { Game, Rules } from "../types.js" */
import { stepAfter } from "../memory.js";
import { movesOf } from "../notation.js";

/** @param {Game} game */
export function isSendingUp(game) {
  const { sendUp } = document.documentElement.dataset;
  return Boolean(game.safe) && (sendUp === "on" || (sendUp !== "off" && Boolean(game.sendsUp)));
}

/** A card that the player has brought down is wanted there, however safe it looks. @param {Step} step @param {string} entry */
function hasBeenUp(step, entry) {
  const [{ to }] = movesOf(entry);
  for (let earlier = step.past; earlier; earlier = earlier.past) {
    if (earlier.position.piles[to].length > step.position.piles[to].length) return true;
  }
  return false;
}

/** Nothing is due before the first move. @param {Rules} rules @param {Step} step */
const dueAt = (rules, step) =>
  step.past ? (rules.safe?.(step.position.piles) ?? []).filter((entry) => !hasBeenUp(step, entry)) : [];

/** The entries that follow by themselves. @param {Rules} rules @param {Step} start */
export function setOff(rules, start) {
  const entries = [];
  /** @type {Step | null} */
  let step = start;
  while (step) {
    const [entry] = dueAt(rules, step);
    if (!entry) break;
    entries.push(entry);
    step = stepAfter(rules, step, entry);
  }
  return entries;
}

/** The undos that take back the player's last move, with all that it set off. @param {Rules} rules @param {Step} step */
export function undosFor(rules, step) {
  const undos = ["undo"];
  for (; step.past && dueAt(rules, step.past).includes(step.entry); step = step.past) undos.push("undo");
  return undos;
}
