/**
 * Turns the cards of a practice game on the server while the line is down, if the player already has its seed.
 * The moves wait like any others, and the server still judges them.
 */
/** @import { Session } from "../play/session.js" */
import { byId } from "../../site/page.js";
import { awaitsFace } from "../memory.js";
import { Referee, loadDealing } from "./referee.js";

/** @param {Session} session @returns {Promise<() => void>} To be called whenever the table has been drawn. */
export async function standInFor(session) {
  const { attempt, rules } = session;
  const dealt = await Referee.deal(rules, await loadDealing(attempt), attempt.seed ?? "");
  let latest = { entries: /** @type {string[]} */ ([]), referee: dealt };
  const entriesNow = () => session.log && [...session.log, ...session.waiting];

  async function foresee() {
    const entries = entriesNow();
    const isKnown = session.isOpen && !awaitsFace(session.step.position.piles);
    if (!session.isCutOff || !entries || isKnown || entries.at(-1) === "resign") return;
    const goesOn = latest.entries.every((entry, index) => entry === entries[index]);
    const referee = await (goesOn ? latest.referee.after(entries.slice(latest.entries.length)) : dealt.after(entries));
    if (!referee || `${entries}` !== `${entriesNow()}` || !session.waiting.length) return;
    latest = { entries, referee };
    session.foresee(referee.known);
  }

  session.hasStandIn = true;
  // The game goes on as usual, so its offers must not lie under the note about the line.
  byId("typing").before(byId("offline"));
  return () => void foresee();
}
