/** The countdown at an empty table, which ends when the server sends the cards. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Attempt, Memory } from "../types.js" */
import { Connection } from "../../site/connection.js";
import { byId } from "../../site/page.js";
import { Countdown } from "../heat/countdown.js";
import { queueBehind } from "./seating.js";

/**
 * @param {string} id
 * @param {{ number: number, starts_at: string }} round
 * @param {Screen} screen
 * @returns {Promise<{ attempt: Attempt, memory: Memory }>}
 */
export function dealt(id, round, screen) {
  const countdown = new Countdown(byId("countdown"), screen.skew);
  countdown.to(round.starts_at);
  return new Promise((resolve) => {
    const connection = new Connection(`/ws/tournaments/${id}/rounds/${round.number}`, {
      state: (connected) => screen.showConnection(connected),
      message(frame) {
        if (frame.starts_at) return countdown.to(frame.starts_at);
        connection.close();
        // The round is off, or goes on without us. This address now leads to the right place.
        if (!frame.dealt) return location.reload();
        countdown.to(null);
        byId("dealing").remove();
        history.replaceState(null, "", `/games/${frame.dealt.attempt.id}`);
        queueBehind(frame.crowd);
        resolve(frame.dealt);
      },
    });
  });
}
