/** What a practice game has beyond a ranked one. */
/** @import { Playing } from "../play/playing.js" */
/** @import { Screen } from "../play/screen.js" */
/** @import { Session } from "../play/session.js" */
/** @import { Host } from "./server.js" */
import { addDeals } from "./deals.js";
import { addPause } from "./pause.js";
import { addWayBack } from "./way-back.js";

/**
 * @param {Screen} screen @param {Playing} playing @param {Host} host
 * @param {{ nextDeal: Record<string, unknown>, sealed: boolean }} terms
 */
export function addPractice(screen, playing, host, { nextDeal, sealed }) {
  const leaveFor = addDeals(screen, playing, host, nextDeal);
  addPause(screen, playing, host);
  if (!sealed) addWayBack(playing, host, leaveFor);
  if (playing.session.log) addStandIn(playing);
}

/** It is loaded when the line drops, so it takes a service worker. With none, the cards wait. @param {Playing} playing */
function addStandIn({ session, afterDrawing }) {
  /** @type {Promise<(() => void) | void>} */
  let standIn;
  afterDrawing.push(async () => {
    if (!session.isCutOff) return;
    standIn ??= import("../offline/stand-in.js")
      .then(({ standInFor }) => standInFor(/** @type {Session} */ (session)))
      .catch(() => {});
    (await standIn)?.();
  });
}
