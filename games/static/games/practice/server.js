/** All that practice asks of the server. The other modules here only draw, and are handed this as their `Host`. */
/** @import { Attempt } from "../types.js" */
/** @import { Seat } from "../play/session.js" */
import { call, request } from "../../site/api.js";
import { orOnDevice } from "../../site/on-device.js";
import { pause } from "../../site/page.js";
import { unsent } from "../../site/unsent.js";

const ASK_EVERY = 500;
const WAIT_FOR_RESIGNING = 1500;

/**
 * @typedef {{ verdict: string, lost_at: number | null }} Outlook
 * @typedef {typeof server} Host
 */

export const server = {
  /**
   * The new game's address. Throws `deal_not_ready` while one is being found.
   * @param {Record<string, unknown>} deal @param {Attempt} [left] The game that is left for it.
   */
  async start(deal, left) {
    const isSame = left?.seed && deal.again && !("entries" in deal);
    const onDevice = isSame ? { game: left.game, options: left.options, seed: left.seed } : deal;
    const { id, elsewhere } = await orOnDevice(call("POST", "/attempts", deal), onDevice);
    return elsewhere ?? `/games/${id}`;
  },

  /** Not by the socket, which would not outlast the page. With no reply, a later page sends it. @param {Seat} seat */
  async resign(seat) {
    const { attempt, waiting } = seat;
    const line = { after: attempt.seq, moves: [...waiting, "resign"] };
    const sending = !seat.isCutOff && call("POST", `/attempts/${attempt.id}/moves`, line).catch((error) => error.code);
    if (await Promise.race([sending, pause(WAIT_FOR_RESIGNING)])) return;
    seat.play("resign");
    await unsent.all(); // It is answered once that is stored.
  },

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
