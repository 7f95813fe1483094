/** The page of someone else's open game. */
/** @import { Attempt } from "../types.js" */
/** @import { Screen } from "./screen.js" */
import { Connection } from "../../site/connection.js";
import { isOver } from "../notation.js";
import { end } from "./ending.js";

/** @param {Screen} screen @param {Attempt} start */
export function startWatching(screen, start) {
  let ended = false;

  /** @param {Attempt} attempt */
  function show(attempt) {
    screen.show(attempt);
    if (ended) return;
    ended = isOver(attempt);
    if (ended) end(screen, attempt);
    else screen.runClock(attempt);
  }

  show(start);
  const listener = { message: show, state: (/** @type {boolean} */ connected) => screen.showConnection(connected) };
  new Connection(`/ws/v1/attempts/${start.id}`, listener, { rests: true });
}
