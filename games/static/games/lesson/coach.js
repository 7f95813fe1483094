/** Shows a lesson's next move, with the rule behind it. */
/** @import { Playing } from "../play/playing.js" */
/** @import { Screen } from "../play/screen.js" */
/** @import { Script } from "./seat.js" */
import { byId } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { movesOf } from "../notation.js";
import { drawOn } from "../review/arrows.js";
import { entryInWords } from "../words.js";

/** @param {Screen} screen @param {Playing} playing @param {Script} script */
export function coach(screen, { session, cursor, actions, afterDrawing }, { texts, line }) {
  const { game, table } = screen;
  const mark = drawOn(table);
  const words = byId("coach");
  let shown = -1;

  /** The player's next move, if they have one left. */
  const due = () => (session.view.seq < texts.length ? line[session.view.seq] : "");

  /** A screen reader cannot see what is lit, so it is told, and a keyboard's cursor is taken there. */
  function spellOut() {
    const entry = due();
    if (!entry) return;
    screen.say(gettext("Your move: {move}.", { move: entryInWords(game, session.view.piles, entry) }));
    if (!document.activeElement?.matches("#board :focus-visible, .tool:focus-visible")) return;
    const [move] = movesOf(entry);
    const pile = move?.from ?? game.actions?.[entry].pile;
    if (pile) cursor.moveTo({ pile, index: table.piles[pile].length - (move?.count ?? 1) });
    else byId(entry).focus({ preventScroll: true });
  }

  function update() {
    const { seq } = session.view;
    mark({ better: due() });
    byId("game").classList.toggle("tapping", !movesOf(due()).length);
    if (seq === shown) return;
    shown = seq;
    byId("progress-of-lesson").setAttribute("value", `${seq}`);
    const text = texts[seq] ?? gettext("Well played!");
    if (words.textContent !== text) screen.say((words.textContent = text));
    spellOut();
  }

  actions.hint = () => {
    screen.say(words.textContent);
    spellOut();
  };
  afterDrawing.push(update);
  update();
}
