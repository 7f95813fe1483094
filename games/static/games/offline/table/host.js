/** What practice asks of its host, answered by the device. */
/** @import { Host } from "../../practice/server.js" */
/** @import { DeviceSeat } from "./seat.js" */
import { lineIsAlive } from "../../../site/line.js";
import { addressOnDevice } from "../../../site/on-device.js";
import { server } from "../../practice/server.js";

const PATIENCE = 500;

/** @param {DeviceSeat} seat @returns {Host} */
export const deviceHost = (seat) => ({
  /** On a good line the server deals again, since only its games set records and get the solver's help. */
  async start(deal) {
    const wish = { game: seat.saved.game, ...deal };
    const isBack = !deal.again && navigator.onLine && (await lineIsAlive(PATIENCE));
    if (!isBack) return addressOnDevice(wish);
    return server.start(wish).catch((error) => {
      if (error.code === "deal_not_ready") throw error;
      return addressOnDevice(wish);
    });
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
