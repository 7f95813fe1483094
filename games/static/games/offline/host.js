/** What practice asks of its host, answered by the device. */
/** @import { Host } from "../practice/server.js" */
/** @import { DeviceSeat } from "./seat.js" */
/** @import { Wish } from "./types.js" */
import { addressOnDevice } from "../../site/on-device.js";
import { pause } from "../../site/page.js";
import { server } from "../practice/server.js";
import { nextDeal } from "./stock.js";

const PATIENCE = 2500;

/** @param {DeviceSeat} seat @param {boolean} isStandard Whether the game has the default options. @returns {Host} */
export const deviceHost = (seat, isStandard) => ({
  /** A winnable deal that the device lacks is asked of the server, if that answers at once. */
  async start(deal) {
    const wish = /** @type {Wish} */ ({ game: seat.saved.game, ...deal });
    const stocked = isStandard ? await nextDeal(wish.game, wish.grade) : undefined;
    const isLacking = wish.grade ? stocked?.grade !== wish.grade : wish.winnable && !stocked;
    const asked = isLacking && navigator.onLine && Promise.race([server.start(deal).catch(() => ""), pause(PATIENCE)]);
    return (await asked) || addressOnDevice(wish);
  },

  async resign() {
    seat.play("resign");
    await seat.stored();
  },

  setPaused: (_, paused) => seat.setPaused(paused),

  /** The clock stops with the page, and this notes how far it came. */
  pauseOnLeaving: () => void seat.setPaused(false),

  /** Where a game was lost is more than the device can work out. */
  outlook: async () => null,
});
