/** The page of your own open game. */
/** @import { Attempt, View } from "../types.js" */
/** @import { Screen } from "./screen.js" */
import { ask, byId, dialog, input } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { isOver, readMove } from "../notation.js";
import { finishingMoves, isDeadEnd } from "../predict.js";
import { Chooser } from "../table/chooser.js";
import { listenToKeys } from "../table/keyboard.js";
import { isStill } from "../table/motion.js";
import { listenToPointer } from "../table/pointer.js";
import { obey } from "../table/typing.js";
import { moveInWords } from "../words.js";
import { end } from "./ending.js";
import { Session } from "./session.js";

const FINISHING_PACE = 45;
// An offer appears under a finger that may be about to tap again.
const OFFER_GUARD = 600;

/** @param {Screen} screen @param {Attempt} start */
export function startPlaying(screen, start) {
  const { game, table } = screen;
  /** Views of an auto-finish that are yet to be drawn. Its moves are already on their way. @type {View[]} */
  let finishing = [];
  let ended = false;
  let offerTimer = 0;
  let offeredAt = -Infinity;
  /** Shown again for nothing until a card moves. @type {Attempt | null} */
  let lastHint = null;

  const session = new Session(game, start, {
    changed: () => finishing.length || refresh(),
    hinted: showHint,
    refused: (detail) => screen.tell(detail),
    connected: (connected) => screen.showConnection(connected),
  });
  const chooser = new Chooser(table, {
    play,
    say: (text) => screen.say(text),
    refuse: (text) => screen.tell(text),
  });
  listenToPointer(chooser);
  const showCursor = listenToKeys(chooser);

  /** @param {string} entry */
  function play(entry) {
    table.light("hinted", []);
    lastHint = null;
    session.play(entry);
    refresh();
  }

  /** @param {"move" | "deal"} motion */
  function refresh(motion = "move") {
    const frame = finishing.shift();
    const view = frame ?? session.view;
    const open = session.isOpen && !isOver(session.view);
    screen.show(view, motion);
    chooser.enabled = open;
    chooser.offer(open ? view.legal : []);
    showCursor();
    enable(
      "undo",
      open ? view.can_undo : session.waiting.length > 0 && session.waiting.every((entry) => entry === "undo"),
    );
    enable("hint", open && view.legal.length > 0);
    enable("redeal", open && view.legal.includes("redeal"));
    enable("resign", open);
    byId("game").dataset.waiting = `${session.waiting.length}`;
    clearTimeout(offerTimer);
    delete byId("game").dataset.offering;
    if (!open) offer("");
    else offerTimer = setTimeout(() => offer(offerFor(view)), 30); // After the move has been drawn.
    if (frame) {
      setTimeout(refresh, FINISHING_PACE);
    } else if (isOver(session.attempt) && !ended) {
      ended = true;
      end(screen, session.attempt);
    }
  }

  /** A disabled button would drop the focus, so these only say that they are. @param {string} id @param {boolean} enabled */
  function enable(id, enabled) {
    document.getElementById(id)?.setAttribute("aria-disabled", `${!enabled}`);
  }

  /** @param {View} view */
  function offerFor(view) {
    if (view.legal.includes("redeal")) return "redeal";
    if (view.status === "stuck") return "stuck";
    return finishingMoves(game, view) ? "finish" : isDeadEnd(game, view) ? "dead-end" : "";
  }

  /** @param {string} kind */
  function offer(kind) {
    byId("game").dataset.offering = kind;
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-offer]"))) {
      const shows = element.dataset.offer === kind;
      if (shows && element.hidden) {
        screen.say(element.firstElementChild?.textContent ?? "");
        offeredAt = performance.now();
      }
      if (!shows && element.contains(document.activeElement)) focusTable();
      element.hidden = !shows;
    }
  }

  function focusTable() {
    /** @type {HTMLElement} */ (table.board.querySelector("[tabindex='0']")).focus();
  }

  /** @param {Attempt} reply */
  function showHint(reply) {
    const { hint, piles, winnable } = (lastHint = reply);
    const move = readMove(hint ?? "");
    const verdict = winnable ? gettext("The game can still be won.") : gettext("The game can no longer be won.");
    const advice = move
      ? gettext("Hint: {move}.", { move: moveInWords(game, piles, move) })
      : hint
        ? gettext("Hint: redeal.")
        : gettext("No move helps any more.");
    screen.tell(typeof winnable === "boolean" ? `${advice} ${verdict}` : advice);
    table.lightMove("hinted", move);
  }

  /** @param {string} id */
  const isEnabled = (id) => document.getElementById(id)?.ariaDisabled === "false";

  /** The first undo or hint costs a ranked game its clean mark, so that one asks. @param {"undo" | "hint"} entry */
  async function useAid(entry) {
    if (!isEnabled(entry)) return screen.say(gettext("That is not possible now."));
    const agreed = !(start.ranked && session.view.clean) || (await ask(`ask-${entry}`));
    if (agreed && isEnabled(entry)) play(entry);
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => useAid("undo"),
    hint() {
      if (lastHint?.seq === session.view.seq) showHint(lastHint);
      else if (session.waiting.at(-1) !== "hint") useAid("hint");
    },
    redeal() {
      if (isEnabled("redeal")) play("redeal");
      else if (!game.hasRedeal(session.view.redeals)) screen.tell(gettext("No redeals are left."));
      else screen.tell(gettext("You can redeal only when no card can move."));
    },
    resign: async () => isEnabled("resign") && (await ask("ask-resign")) && isEnabled("resign") && play("resign"),
    conclude: () => isEnabled("resign") && play("resign"),
    finish() {
      const moves = chooser.enabled && finishingMoves(game, session.view);
      if (!moves) return;
      const views = session.play(...moves);
      finishing = isStill() ? [] : views;
      refresh();
    },
    type: () => input("typed").focus(),
    help: () => dialog("help").showModal(),
  };
  /** @type {Record<string, string>} */
  const shortcuts = { u: "undo", z: "undo", h: "hint", r: "redeal", f: "finish", m: "type", "?": "help" };

  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-action]");
    if (!button || (button.closest("[data-offer]") && event.timeStamp - offeredAt < OFFER_GUARD)) return;
    if (event.detail) byId("game").focus({ preventScroll: true }); // So that Enter does not press it again.
    actions[button.getAttribute("data-action") ?? ""]();
  });
  // Single letters act only while the game has the focus, so that speech input cannot trip them elsewhere.
  byId("game").addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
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
    const word = ["undo", "hint", "redeal", "resign"].find(
      (name) => text === name || text === document.getElementById(name)?.textContent.trim().toLowerCase(),
    );
    if (word) actions[word]();
    else if (text) obey(chooser, text);
  });
  input("typed").addEventListener("keydown", (event) => event.key === "Escape" && focusTable());

  refresh(start.seq ? "move" : "deal");
  screen.runClock(start);
  byId("game").focus({ preventScroll: true });
  byId("game").addEventListener("keydown", (event) => {
    if (event.target !== byId("game") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!/^(Arrow.*|Enter|[1-9nc ])$/i.test(event.key)) return;
    event.preventDefault();
    focusTable();
    // An arrow or Enter only shows the cursor, since it could not be seen until now.
    if (/^\w$/.test(event.key)) table.board.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
  });
}
