/** Says what a game on the server is waiting for. */
/** @import { Playing } from "./playing.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Seat } from "./session.js" */
import { byId, element } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { awaitsFace } from "../memory.js";
import { isOver } from "../notation.js";

/** @param {Seat} session */
function awaited({ attempt, view, step, waiting, hasStandIn, log }) {
  const unforeseen = waiting[view.seq - attempt.seq];
  if (unforeseen === "resign" || isOver(view)) return "result";
  if (hasStandIn && log) return "";
  if (unforeseen) return unforeseen === "redeal" ? "redeal" : "move";
  return awaitsFace(step.position.piles) ? "card" : "";
}

/** @param {Screen} screen @param {Playing} playing */
export function explainWaiting(screen, { session, afterDrawing }) {
  const texts = {
    "": session.attempt.ranked ? gettext("Hints and unseen cards must wait.") : "",
    card: gettext("The card turns when you are back online."),
    redeal: gettext("The redeal comes when you are back online."),
    move: gettext("The last one shows when you are back online."),
    result: gettext("The game ends when you are back online."),
  };
  function update() {
    const kind = (byId("game").dataset.awaits = awaited(session));
    if (session.isCutOff && kind && byId("awaited").textContent !== texts[kind]) screen.say(texts[kind]);
    byId("awaited").textContent = texts[kind];
  }
  update();
  afterDrawing.push(update);
  // The result covers the message.
  document.addEventListener("result", () => {
    if (session.tooLate) byId("result-body").prepend(element("p", { className: "refusal" }, session.tooLate));
  });
}
