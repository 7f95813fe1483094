/** Whoever signs out or is deleted leaves no games or moves on the device. */
import { changeGame, currentPlayer, games } from "../games/offline/saved.js";
import { sync } from "../games/offline/sync.js";
import { sendWaiting } from "./outbox.js";
import { ask } from "./page.js";
import { unsent } from "./unsent.js";

/** With those that are nobody's yet, which would go to the next player. @param {string} player */
async function leftBy(player) {
  const shelves = await Promise.all([games.all(), unsent.all()]);
  return shelves.map((all) => all.filter((each) => !each.player || each.player === player));
}

/** @param {string} player */
async function wouldLose(player) {
  await Promise.allSettled([sendWaiting(), sync()]);
  const [saved, lines] = await leftBy(player);
  return lines.length > 0 || saved.some(({ attempt, moves }) => !attempt && moves.length);
}

/**
 * @param {() => Promise<unknown>} depart Nothing is removed unless it succeeds.
 * @param {string} question The dialog that asks before anything is lost. Empty if the player has agreed to that.
 * @returns {Promise<unknown>} Its reply, or null if the player stays.
 */
export async function leave(depart, question) {
  const player = currentPlayer();
  if (question && (await wouldLose(player)) && !(await ask(question))) return null;
  const reply = await depart();
  const [saved, lines] = await leftBy(player);
  for (const { key } of saved) await changeGame(key, () => undefined);
  for (const { key } of lines) await unsent.remove(key);
  return reply;
}
