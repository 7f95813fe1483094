/** @import { Game, Options } from "./types.js" */
import { orkenvandringForecast } from "./orkenvandring/forecast.js";
import { orkenvandringLook } from "./orkenvandring/look.js";
import { yukonForecast } from "./yukon/forecast.js";
import { yukonLook } from "./yukon/look.js";

/** The one place in the browser that names the games. @type {Record<string, (options: Options) => Game>} */
export const GAMES = {
  yukon: () => ({ ...yukonForecast, ...yukonLook }),
  orkenvandring: (options) => ({ ...orkenvandringForecast(options), ...orkenvandringLook(options) }),
};
