/** What a practice game has beyond a ranked one. */
/** @import { Playing } from "../play/playing.js" */
/** @import { Screen } from "../play/screen.js" */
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
}
