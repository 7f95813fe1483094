/** The page of your own open game. */
/** @import { Attempt, View } from "../types.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Listener, Seat } from "./session.js" */
import { ask, byId, dialog, input } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { isOver } from "../notation.js";
import { awaitsFace } from "../predict.js";
import { Chooser } from "../table/chooser.js";
import { listenToKeys } from "../table/keyboard.js";
import { keyOf } from "../table/keys.js";
import { isStill } from "../table/motion.js";
import { listenToPointer } from "../table/pointer.js";
import { obey } from "../table/typing.js";
import { entryInWords } from "../words.js";
import { Offers } from "./offers.js";
import { isSendingUp, setOff, undosFor } from "./sending-up.js";

const FINISHING_PACE = 45;
const SENDING_PACE = 130;

/**
 * @typedef {object} Playing What practice and lessons add themselves to.
 * @property {Seat} session
 * @property {Chooser} chooser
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
  /** Shown again for nothing until a card moves. @type {Attempt | null} */
  let lastHint = null;

  /** @type {Playing["afterDrawing"]} */
  const afterDrawing = [];

  const session = sitDown({
    changed: () => frames.length || refresh(),
    hinted: showHint,
    refused(detail) {
      isFinishing = false;
      advancedAt = -1;
      frames = [];
      screen.tell(detail);
    },
    connected: (connected) => screen.showConnection(connected),
  });
  const chooser = new Chooser(table, {
    play,
    say: (text) => screen.say(text),
    refuse: (text) => screen.tell(text),
  });
  const offers = new Offers(screen, focusTable);
  const words = Object.keys(game.actions ?? {});
  listenToPointer(chooser);
  const showCursor = listenToKeys(chooser);

  /** @param {string} entry */
  function play(entry) {
    table.light("hinted", []);
    lastHint = null;
    const { placed } = session.view;
    session.play(...(entry === "undo" && isSendingUp(game) ? undosFor(game, session.step) : [entry]));
    advancedAt = entry !== "undo" && entry !== "hint" && session.view.placed >= placed ? session.view.seq : -1;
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
    if (!frames.length || !chooser.enabled) return;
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
    showCursor();
    enable(
      "undo",
      open ? view.can_undo : session.waiting.length > 0 && session.waiting.every((entry) => entry === "undo"),
    );
    enable("hint", open && view.legal.length > 0);
    for (const word of words) enable(word, open && view.legal.includes(word));
    enable("resign", open);
    byId("game").dataset.waiting = `${session.waiting.length + frames.length}`;
    if (open && !frames.length) offers.update(view, session.step);
    else offers.clear();
    for (const call of afterDrawing) call();
    if (frame) {
      frameTimer = setTimeout(refresh, open ? SENDING_PACE : FINISHING_PACE);
    } else if (isOver(session.attempt) && !ended) {
      ended = true;
      end(screen, session.attempt);
    }
  }

  /** A disabled button would drop the focus, so these only say that they are. @param {string} id @param {boolean} enabled */
  function enable(id, enabled) {
    document.getElementById(id)?.setAttribute("aria-disabled", `${!enabled}`);
  }

  function focusTable() {
    /** @type {HTMLElement} */ (table.board.querySelector("[tabindex='0']")).focus();
  }

  /** @param {Attempt} reply */
  function showHint(reply) {
    const { hint, piles, reason, winnable } = (lastHint = reply);
    const verdict = winnable ? gettext("The game can still be won.") : gettext("The game can no longer be won.");
    const advice = hint
      ? `${gettext("Hint: {move}.", { move: entryInWords(game, piles, hint) })} ${reason}`
      : gettext("No move helps any more.");
    table.lightEntry("hinted", hint ?? "");
    screen.tell(typeof winnable === "boolean" ? `${advice} ${verdict}` : advice);
  }

  /** @param {string} id */
  const isEnabled = (id) => document.getElementById(id)?.ariaDisabled === "false";

  /** Where clean games rank first, the page has a question for the first undo or hint. @param {"undo" | "hint"} entry */
  async function useAid(entry) {
    if (!isEnabled(entry)) return screen.say(gettext("That is not possible now."));
    const agreed = !(session.view.clean && document.getElementById(`ask-${entry}`)) || (await ask(`ask-${entry}`));
    if (agreed && isEnabled(entry)) play(entry);
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => useAid("undo"),
    hint() {
      if (lastHint?.seq === session.view.seq) showHint(lastHint);
      else if (byId("game").dataset.offering === "dead-end") screen.tell(gettext("No move helps any more."));
      else if (session.waiting.at(-1) !== "hint") useAid("hint");
    },
    draw: () => chooser.act(["draw", ...words.filter((word) => game.actions?.[word].pile)]),
    redeal: () => chooser.act(["redeal"]),
    resign: async () => isEnabled("resign") && (await ask("ask-resign")) && isEnabled("resign") && play("resign"),
    async conclude() {
      if (!isEnabled("resign")) return;
      const agreed = !document.getElementById("ask-conclude") || (await ask("ask-conclude"));
      if (agreed && isEnabled("resign")) play("resign");
    },
    finish() {
      if (!chooser.enabled || !game.finish?.(session.step.position)) return;
      isFinishing = true;
      refresh();
    },
    type: () => input("typed").focus(),
    help: () => dialog("help").showModal(),
  };
  /** @type {Record<string, string>} */
  const shortcuts = { u: "undo", z: "undo", h: "hint", d: "draw", r: "redeal", f: "finish", m: "type", "?": "help" };

  for (const type of ["pointerdown", "pointerup", "keydown", "submit"]) addEventListener(type, catchUp, true);
  // The click that ends a tap comes after the move. One that no pointer made is a screen reader's tap.
  addEventListener("click", (event) => event.detail || catchUp(), true);
  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-action]");
    if (!button || (button.closest("[data-offer]") && offers.isTooSoon(event))) return;
    if (event.detail) byId("game").focus({ preventScroll: true }); // So that Enter does not press it again.
    actions[button.getAttribute("data-action") ?? ""]();
  });
  // Single letters act only while the game has the focus, so that speech input cannot trip them elsewhere.
  byId("game").addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const modified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (event.target instanceof HTMLInputElement || modified || !shortcuts[key]) return;
    event.preventDefault();
    if (!event.repeat) actions[shortcuts[key]]();
  });
  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input("typed").value.trim().toLowerCase();
    if (!chooser.enabled) return screen.say(gettext("That is not possible now."));
    input("typed").value = "";
    const word = ["undo", "hint", "resign", ...words].find(
      (name) => text === name || text === document.getElementById(name)?.textContent.trim().toLowerCase(),
    );
    if (word) actions[word]();
    else if (text) obey(chooser, text);
  });
  input("typed").addEventListener("keydown", (event) => event.key === "Escape" && focusTable());

  refresh(session.attempt.seq ? "move" : "deal");
  screen.runClock(session.attempt);
  byId("game").focus({ preventScroll: true });
  byId("game").addEventListener("keydown", (event) => {
    if (event.target !== byId("game") || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    if (!/^(Arrow.*|Enter|[0-9nc ])$/.test(key) && !table.elements.has(key)) return;
    event.preventDefault();
    focusTable();
    // An arrow or Enter only shows the cursor, since it could not be seen until now.
    if (/^\w$/.test(key)) table.board.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  return { session, chooser, play, actions, shortcuts, afterDrawing };
}
