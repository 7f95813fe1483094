/** A move in two keys: the pile that it leaves, and the pile that it goes to. Each pile wears its key. */
/** @import { Move } from "../types.js" */
/** @import { Chooser } from "./chooser.js" */
import { gettext } from "../../site/text.js";
import { showsFace } from "../notation.js";
import { pileInWords } from "../words.js";

export class TwoKeys {
  /** The piles of the first key. Several share one where a card can only fit one of them. @type {string[]} */
  #sources = [];
  #caps = Object.assign(document.createElement("div"), { className: "key-caps", ariaHidden: "true", hidden: true });

  /** @param {Chooser} chooser */
  constructor(chooser) {
    this.chooser = chooser;
    this.table = chooser.table;
    this.table.board.append(this.#caps);
    new ResizeObserver(() => this.draw()).observe(this.table.board);
  }

  #keys() {
    return Object.entries(this.table.game.keys(this.table.piles, this.chooser.moves, this.#sources[0]));
  }

  /** @param {string} key */
  pilesOf(key) {
    return this.#keys().flatMap(([pile, its]) => (its === key ? pile : []));
  }

  /** @param {boolean} isShown */
  showCaps(isShown) {
    this.#caps.hidden = !isShown;
    this.draw();
  }

  /** @returns {string | undefined} The pile that was chosen. */
  drop() {
    const [source] = this.#sources.splice(0);
    if (source) this.chooser.choose(null);
    this.draw();
    return source;
  }

  /** @param {string} key */
  press(key) {
    const piles = this.pilesOf(key);
    if (!this.chooser.enabled) return;
    if (this.#sources.length) return this.#moveTo(piles);
    // Also a pile with no move is chosen, or else the second key of a mistaken move would begin another.
    this.chooser.choose(null);
    this.#sources = piles;
    this.draw();
    this.chooser.hands.say(piles.map((pile) => pileInWords(this.table.game, this.table.position, pile)).join(". "));
  }

  /** The chosen piles' moves, those of most cards first. */
  #moves() {
    return this.chooser.moves.filter(({ from }) => this.#sources.includes(from)).sort((a, b) => b.count - a.count);
  }

  /** @param {Move} move */
  #leadOf({ from, count }) {
    return { pile: from, index: this.table.piles[from].length - count };
  }

  /** Of several moves that fit, as into an empty column, the one of most cards is made. @param {string[]} targets */
  #moveTo(targets) {
    const { chooser, table } = this;
    const leads = this.#moves().map((move) => this.#leadOf(move));
    const top = table.topOf(this.#sources[0]);
    const isSameKey = targets.includes(top.pile);
    const [move] = leads.flatMap((lead) =>
      isSameKey ? (chooser.quickMove(lead) ?? []) : targets.flatMap((pile) => chooser.moveTo(lead, pile) ?? []),
    );
    this.drop();
    if (move) chooser.play(move);
    else if (!showsFace(chooser.cardAt(top))) chooser.hands.say(gettext("Nothing is chosen."));
    else if (isSameKey) chooser.refuseToSend(top);
    else chooser.refuseAt(top, targets[0]);
  }

  /** To be called after each redraw. */
  draw() {
    const { table } = this;
    if (this.#sources.length) {
      const moves = this.#moves();
      table.light("chosen", moves.length ? moves.map((move) => this.#leadOf(move)) : [table.topOf(this.#sources[0])]);
      table.light(
        "offered",
        moves.map(({ to }) => table.topOf(to)),
      );
    }
    if (this.#caps.hidden) return;
    this.#caps.replaceChildren(
      ...(this.chooser.enabled ? this.#keys().map(([pile, key]) => this.#cap(pile, key)) : []),
    );
  }

  /** @param {string} pile @param {string} key */
  #cap(pile, key) {
    const { table } = this;
    const { x, y, width } = table.boxOf(table.layout.piles[pile].open ? { pile, index: 0 } : table.topOf(pile));
    const cap = Object.assign(document.createElement("kbd"), { textContent: key.toUpperCase() });
    Object.assign(cap.style, { left: `${x + width / 2}px`, top: `max(0px, ${y}px - 0.9em)` });
    return cap;
  }
}
