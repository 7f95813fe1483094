/** A lesson: the real table, with no clock and no server behind it. */
/** @import { Game } from "../types.js" */
/** @import { Script } from "./seat.js" */
import { byId, dialog, embedded } from "../../site/page.js";
import { cheer } from "../play/ending.js";
import { startPlaying } from "../play/playing.js";
import { Screen } from "../play/screen.js";
import { loadGame } from "../registry.js";
import { coach } from "./coach.js";
import { noteAsLearnt } from "../learnt.js";
import { LessonSeat } from "./seat.js";

class UntimedScreen extends Screen {
  runClock() {}
}

/** @type {Script} */
const script = embedded("script");
const byHand = script.texts.length;

/** Whatever the player's settings, no card moves unasked until the last step has been taken. @type {Game} */
const game = {
  ...(await loadGame(script)),
  safe: undefined,
  finishesItself: true,
  finish: () => (playing.session.view.seq === byHand ? script.line.slice(byHand) : null),
};

async function end() {
  noteAsLearnt(script.game);
  byId("game").dataset.mode = "over";
  await cheer(screen);
  dialog("result").showModal();
}

const screen = new UntimedScreen(game);
const playing = startPlaying(screen, (listener) => new LessonSeat(game, script, listener), end);
coach(screen, playing, script);
