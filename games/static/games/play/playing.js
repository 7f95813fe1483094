/** The flow of your own open game: entries go out, views are drawn, and cards go up by themselves. */
/** @import { Attempt, View } from "../types.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Listener, Seat } from "./session.js" */
import { byId } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { awaitsFace } from "../memory.js";
import { isOver } from "../notation.js";
import { Chooser } from "../table/chooser.js";
import { focusTable, listenToKeys } from "../table/keyboard.js";
import { isStill, paced } from "../table/motion.js";
import { listenToPointer } from "../table/pointer.js";
import { listenToControls } from "./controls.js";
import { Offers } from "./offers.js";
import { isSendingUp, setOff, undosFor } from "./sending-up.js";

const FINISHING_PACE = 45;
const SENDING_PACE = 130;

/**
 * @typedef {object} Playing What practice and lessons add themselves to.
 * @property {Seat} session
 * @property {Chooser} chooser
 * @property {Offers} offers
 * @property {ReturnType<typeof listenToKeys>} cursor
 * @property {(entry: string) => void} play
 * @property {Record<string, () => unknown>} actions What a `data-action` does, by its name.
 * @property {Record<string, string>} shortcuts The action of each key.
 * @property {(() => void)[]} afterDrawing Each is called whenever the table has been drawn.
 */

/**
 * @param {Screen} screen
 * @param {(listener: Listener) => Seat} sitDown
 * @param {(screen: Screen, attempt: Attempt) => unknown} end
 * @returns {Playing}
 */
export function startPlaying(screen, sitDown, end) {
  const { game, table } = screen;
  /** Views yet to be drawn of cards that go up by themselves. Their moves are already on their way. @type {View[]} */
  let frames = [];
  let frameTimer = 0;
  let ended = false;
  /** Set while a finish has entries left to send: it waits for each card that has not been seen. */
  let isFinishing = false;
  /** The `seq` after this page's latest step forward. After an undo or a card taken back, nothing moves unasked. */
  let advancedAt = -1;
  /** The player's own entries that undo has taken back, the latest last. What they set off follows by itself. @type {string[]} */
  let undone = [];

  /** @type {Playing["afterDrawing"]} */
  const afterDrawing = [];

  const session = sitDown({
    changed: () => frames.length || refresh(),
    hinted: (reply) => controls.showHint(reply),
    refused(detail) {
      isFinishing = false;
      advancedAt = -1;
      frames = [];
      undone = [];
      screen.tell(detail);
    },
    connected: (connected) => screen.showConnection(connected),
  });
  const chooser = new Chooser(table, {
    play,
    say: (text) => screen.say(text),
    refuse: (text) => screen.tell(text),
  });
  const offers = new Offers(screen, () => focusTable(table));
  const words = Object.keys(game.actions ?? {});
  const controls = listenToControls(screen, session, chooser, { play, redo, finish, isTooSoon: offers.isTooSoon });
  listenToPointer(chooser);
  const cursor = listenToKeys(chooser, byId("game"));

  /** @param {string} entry */
  function play(entry) {
    table.light("hinted", []);
    const { placed } = session.view;
    const entries = entry === "undo" && isSendingUp(game) ? undosFor(game, session.step) : [entry];
    if (entry === "undo") undone.push(entries.slice(1).reduce((step) => step.past ?? step, session.step).entry);
    else if (entry !== "hint" && entry !== undone.pop()) undone = [];
    session.play(...entries);
    advancedAt = entry !== "undo" && entry !== "hint" && session.view.placed >= placed ? session.view.seq : -1;
    refresh();
  }

  function redo() {
    const entry = undone.at(-1) ?? "";
    if (chooser.enabled && session.view.legal.includes(entry)) chooser.play({ entry });
    else screen.say(gettext("There is nothing to redo."));
  }

  function finish() {
    if (!chooser.enabled || !game.finish?.(session.step.position)) return;
    isFinishing = true;
    refresh();
  }

  /** Sends a finish that was asked for, or one that nobody could better by hand. */
  function sendFinish() {
    const { view, step } = session;
    const isDue = isFinishing || (advancedAt === view.seq && (game.finishesItself || isSendingUp(game)));
    if (!isDue || !session.isOpen || isOver(view) || awaitsFace(step.position.piles)) return;
    const entries = game.finish?.(step.position);
    const isShortest = entries?.length === game.goal - view.placed && !entries.some((entry) => words.includes(entry));
    isFinishing = Boolean(entries) && (isFinishing || isShortest);
    if (!entries || !isFinishing) return;
    const views = session.play(...entries);
    frames = isStill() ? [] : [view, ...views];
  }

  /** It is asked again after each reply, which may bring the face of a card that has turned. */
  function sendSafeCards() {
    const { view, step } = session;
    if (advancedAt !== view.seq || isFinishing || !session.isOpen || isOver(view) || !isSendingUp(game)) return;
    const entries = setOff(game, step);
    if (!entries.length) return;
    frames = [view, ...session.play(...entries)];
    advancedAt = session.view.seq;
    if (isStill()) skipFrames();
  }

  /** Each is still shown, so that a screen reader names every card. */
  function skipFrames() {
    for (const frame of frames.splice(0)) screen.show(frame);
  }

  /** The player need not wait for cards on their way up, and must not act on a table that is behind. */
  function catchUp() {
    if (!frames.length) return;
    skipFrames();
    refresh();
  }

  /** @param {"move" | "deal"} motion */
  function refresh(motion = "move") {
    clearTimeout(frameTimer);
    if (!frames.length) sendFinish();
    if (!frames.length) sendSafeCards();
    const frame = frames.shift();
    const view = frame ?? session.view;
    const open = session.isOpen && !isOver(session.view) && !isFinishing;
    screen.show(view, motion);
    chooser.enabled = open;
    chooser.offer(open ? view.legal : []);
    cursor.show();
    controls.update(view);
    byId("game").dataset.waiting = `${session.waiting.length + frames.length}`;
    if (open && !frames.length) offers.update(view, session.step);
    else offers.clear();
    for (const call of afterDrawing) call();
    if (frame) {
      frameTimer = setTimeout(refresh, paced(open ? SENDING_PACE : FINISHING_PACE));
    } else if (isOver(session.attempt) && !ended) {
      ended = true;
      end(screen, session.attempt);
    }
  }

  for (const type of ["pointerdown", "pointerup", "keydown", "submit"]) addEventListener(type, catchUp, true);
  // The click that ends a tap comes after the move. One that no pointer made is a screen reader's tap.
  addEventListener("click", (event) => event.detail || catchUp(), true);

  refresh(session.attempt.seq ? "move" : "deal");
  screen.runClock(session.attempt);
  byId("game").focus({ preventScroll: true });
  const { actions, shortcuts } = controls;
  return { session, chooser, offers, cursor, play, actions, shortcuts, afterDrawing };
}
