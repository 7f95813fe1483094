/** All that practice asks of the server. The other modules here only draw, and are handed this as their `Host`. */
/** @import { Attempt } from "../types.js" */
/** @import { Seat } from "../play/session.js" */
import { call, request } from "../../site/api.js";
import { fallOver } from "../../site/on-device.js";
import { pause } from "../../site/page.js";

const ASK_EVERY = 500;

/**
 * @typedef {{ verdict: string, lost_at: number | null }} Outlook
 * @typedef {typeof server} Host
 */

export const server = {
  /** The new game's address. Throws `deal_not_ready` while one is being found. @param {object} deal */
  start: (deal) =>
    call("POST", "/attempts", deal).then(
      ({ id }) => `/games/${id}`,
      (error) => fallOver(error, deal),
    ),

  /** Not by the socket, which would not outlast the page. @param {Seat} seat */
  resign: ({ attempt, waiting }) =>
    call("POST", `/attempts/${attempt.id}/moves`, { after: attempt.seq, moves: [...waiting, "resign"] }),

  /** @param {Attempt} attempt @param {boolean} paused @returns {Promise<Attempt>} */
  setPaused: (attempt, paused) => call("POST", `/attempts/${attempt.id}/pause`, { paused }),

  /** If it is lost on the way, the clock stops by itself a little later. @param {Attempt} attempt */
  pauseOnLeaving(attempt) {
    request("POST", `/attempts/${attempt.id}/pause`, { paused: true }, { keepalive: true }).catch(() => {});
  },

  /** @param {Attempt} attempt @param {() => boolean} isWanted @returns {Promise<Outlook | null>} */
  async outlook(attempt, isWanted) {
    while (isWanted()) {
      const reply = await call("GET", `/attempts/${attempt.id}/outlook`);
      if (reply.status !== "working") return reply;
      await pause(ASK_EVERY);
    }
    return null;
  },
};
