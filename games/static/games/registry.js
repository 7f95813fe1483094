/** @import { Game, Options } from "./types.js" */

/**
 * The one place in the browser that names the games. A page fetches only those that it shows.
 * @type {Record<string, () => Promise<{ default: (options: Options) => Game }>>}
 */
export const GAMES = {
  yukon: () => import("./yukon/index.js"),
  orkenvandring: () => import("./orkenvandring/index.js"),
  klondike: () => import("./klondike/index.js"),
  freecell: () => import("./freecell/index.js"),
  spider: () => import("./spider/index.js"),
  pyramid: () => import("./pyramid/index.js"),
};

/** @param {{ game: string, options: Options }} deal */
export const loadGame = async ({ game, options }) => (await GAMES[game]()).default(options);
