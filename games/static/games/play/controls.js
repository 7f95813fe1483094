/** What surrounds the table: its buttons, their keys, and the field for typed moves. */
/** @import { Chooser } from "../table/chooser.js" */
/** @import { Attempt, View } from "../types.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Seat } from "./session.js" */
import { ask, byId, dialog, input } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { focusTable } from "../table/keyboard.js";
import { keyOf } from "../table/keys.js";
import { obey } from "../table/typing.js";
import { entryInWords } from "../words.js";

/** A disabled button would drop the focus, so these only say that they are. @param {string} id @param {boolean} enabled */
const enable = (id, enabled) => document.getElementById(id)?.setAttribute("aria-disabled", `${!enabled}`);

/** @param {string} id */
const isEnabled = (id) => document.getElementById(id)?.ariaDisabled === "false";

/**
 * @param {Screen} screen @param {Seat} session @param {Chooser} chooser
 * @param {{ play: (entry: string) => void, redo: () => void, finish: () => void, isTooSoon: (event: Event) => boolean }} flow
 */
export function listenToControls(screen, session, chooser, { play, redo, finish, isTooSoon }) {
  const { game, table } = screen;
  const words = Object.keys(game.actions ?? {});
  /** Shown again for nothing until a card moves. @type {Attempt | null} */
  let lastHint = null;

  /** @param {View} view The one that is drawn. */
  function update(view) {
    const { enabled } = chooser;
    const isUndoing = session.waiting.length > 0 && session.waiting.every((entry) => entry === "undo");
    enable("undo", enabled ? view.can_undo : isUndoing);
    enable("hint", enabled && view.legal.length > 0);
    for (const word of words) enable(word, enabled && view.legal.includes(word));
    enable("resign", enabled);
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

  /** Where clean games rank first, the page has a question for the first undo or hint. @param {"undo" | "hint"} entry */
  async function useAid(entry) {
    if (!isEnabled(entry)) return screen.say(gettext("That is not possible now."));
    const mustWait = () => entry === "hint" && session.isCutOff;
    const agreed =
      mustWait() || !(session.view.clean && document.getElementById(`ask-${entry}`)) || (await ask(`ask-${entry}`));
    if (mustWait()) screen.tell(gettext("A hint must wait for the connection."));
    else if (agreed && isEnabled(entry)) play(entry);
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => useAid("undo"),
    redo,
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
    finish,
    type: () => input("typed").focus(),
    /** Whoever asks with a key is looking for the keys, which come after the rules and the settings. */
    help() {
      dialog("help").showModal();
      byId("help-keys").scrollIntoView();
    },
  };
  /** @type {Record<string, string>} */
  const shortcuts = {
    u: "undo",
    z: "undo",
    y: "redo",
    h: "hint",
    d: "draw",
    r: "redeal",
    f: "finish",
    m: "type",
    "?": "help",
  };

  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-action]");
    if (!button || (button.closest("[data-offer]") && isTooSoon(event))) return;
    if (event.detail) byId("game").focus({ preventScroll: true }); // So that Enter does not press it again.
    actions[button.getAttribute("data-action") ?? ""]();
  });
  // Single letters act only while the game has the focus, so that speech input cannot trip them elsewhere.
  byId("game").addEventListener("keydown", (event) => {
    const key = keyOf(event) === "z" && event.shiftKey ? "y" : keyOf(event);
    const modified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y");
    if (event.target instanceof HTMLInputElement || modified || !shortcuts[key]) return;
    event.preventDefault();
    if (!event.repeat) actions[shortcuts[key]]();
  });
  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input("typed").value.trim().toLowerCase();
    if (!chooser.enabled) return screen.say(gettext("That is not possible now."));
    input("typed").value = "";
    const word = ["undo", "redo", "hint", "resign", ...words].find(
      (name) => text === name || text === document.getElementById(name)?.textContent.trim().toLowerCase(),
    );
    if (word) actions[word]();
    else if (text) obey(chooser, text);
  });
  input("typed").addEventListener("keydown", (event) => event.key === "Escape" && focusTable(table));

  return { actions, shortcuts, update, showHint };
}
