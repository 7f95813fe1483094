/** From a wish for a deal to a game on the device. */
/** @import { Options } from "../../types.js" */
/** @import { Saved, Wish } from "../types.js" */
import { gettext } from "../../../site/text.js";
import { loadGame } from "../../registry.js";
import { changeGame, currentPlayer, games, isFinished, lastPlay, ownGames } from "../saved.js";
import { randomSeed, readSeed } from "../shuffle.js";
import { takeDeal } from "../stock.js";

/** @typedef {Record<string, { values: unknown[], numbers: [first: number, end: number] }>} Offered The first value is the default. */

/** Every option with its value. @param {Offered} offered @param {Options} chosen @returns {Options} */
function readOptions(offered, chosen = {}) {
  const options = Object.entries(offered).map(([name, { values, numbers }]) => {
    const value = chosen[name] ?? values[0];
    const isInRange = Number.isInteger(value) && Number(value) >= numbers[0] && Number(value) < numbers[1];
    if (!values.includes(value) && !isInRange) throw new Error(gettext("This game has no such option."));
    return [name, value];
  });
  return Object.fromEntries(options);
}

/** Only those have winnable deals in stock. @param {Offered} offered @param {Options} options */
export const areStandard = (offered, options) =>
  Object.entries(offered).every(([name, { values }]) => options[name] === values[0]);

/** @param {Offered} offered @param {Wish} wish @returns {Promise<Pick<Saved, "options" | "seed" | "grade" | "wanted">>} */
async function dealFor(offered, { game, again, grade, winnable, ...wish }) {
  const earlier = again && (await games.get(again));
  if (earlier?.game === game) return earlier;
  const options = readOptions(offered, wish.options);
  if (wish.seed !== undefined) return { options, seed: readSeed(`${wish.seed}`), grade: null, wanted: {} };
  const stocked = (grade || winnable) && areStandard(offered, options) ? await takeDeal(game, grade) : undefined;
  return { options, seed: stocked?.seed ?? randomSeed(), grade: stocked?.grade ?? null, wanted: { grade, winnable } };
}

/** It replaces any game in which no card was moved. @param {Offered} offered @param {Wish} wish */
export async function startGame(offered, wish) {
  const { options, seed, grade, wanted } = await dealFor(offered, wish);
  const { goal } = await loadGame({ game: wish.game, options });
  /** @param {Saved} saved */
  const isUntouched = (saved) => !isFinished(saved) && lastPlay(saved) < 0;
  for (const { key } of (await ownGames()).filter(isUntouched)) {
    await games.update(key, (saved) => (saved && !isUntouched(saved) ? saved : undefined));
  }
  const key = randomSeed();
  return changeGame(key, () => ({
    ...{ key, player: currentPlayer(), game: wish.game, options, seed, grade, wanted },
    ...{ moves: [], times: [], elapsed: 0, isPaused: false },
    ...{ startedAt: new Date().toISOString(), changedAt: Date.now(), status: "playing", placed: 0, goal },
  }));
}
