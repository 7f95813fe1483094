/** Keeps a lesson's log in the page. Every legal move is on offer, as at a real table, but only the lesson's is made. */
/** @import { Listener } from "../play/session.js" */
/** @import { Attempt, Options, Rules, View } from "../types.js" */
import { gettext } from "../../site/text.js";
import { recall } from "../memory.js";

/**
 * @typedef {object} Script
 * @property {string} game
 * @property {Options} options
 * @property {string[]} texts One for each move that the player makes.
 * @property {string[]} line Those moves, and then the ones that the table makes.
 * @property {View[]} views Before each move of the line, and after the last.
 */

export class LessonSeat {
  /** @type {string[]} */ waiting = [];
  isOpen = true;
  #seq = 0;

  /** @param {Rules} rules @param {Script} script @param {Listener} listener */
  constructor(rules, script, listener) {
    this.rules = rules;
    this.script = script;
    this.listener = listener;
  }

  get view() {
    return this.script.views[this.#seq];
  }

  get step() {
    return recall(this.rules, undefined, this.view);
  }

  /** @returns {Attempt} */
  get attempt() {
    const { game, options } = this.script;
    return {
      ...this.view,
      id: "",
      game,
      options,
      ranked: false,
      started_at: "",
      closes_at: null,
      milliseconds: 0,
      head_start: 0,
      paused_at: null,
      paused_milliseconds: 0,
    };
  }

  /** @param {string[]} entries */
  play(...entries) {
    const from = this.#seq;
    if (entries.every((entry, n) => entry === this.script.line[from + n])) this.#seq += entries.length;
    else this.listener.refused(gettext("That is allowed too. For now, make the move that is lit."));
    return this.script.views.slice(from + 1, this.#seq + 1);
  }
}
