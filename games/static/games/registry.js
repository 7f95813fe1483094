/** @import { Game, Options } from "./types.js" */
import { orkenvandringForecast } from "./orkenvandring/rules.js";
import { orkenvandringLook } from "./orkenvandring/layout.js";
import { yukonForecast } from "./yukon/rules.js";
import { yukonLook } from "./yukon/layout.js";

/** The one place in the browser that names the games. @type {Record<string, (options: Options) => Game>} */
export const GAMES = {
  yukon: () => ({ ...yukonForecast, ...yukonLook }),
  orkenvandring: (options) => ({ ...orkenvandringForecast(options), ...orkenvandringLook(options) }),
};
