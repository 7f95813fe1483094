/**
 * Stands in for the server: it holds the true position, and gives out only what the player has seen. The rules
 * that predict a move are exact once every card is known, so they are all that it needs.
 */
/** @import { Step } from "../memory.js" */
/** @import { State } from "../predict.js" */
/** @import { Options, Rules, View } from "../types.js" */
/** @import { Dealing, Shuffle } from "./types.js" */
import { firstStep, learn } from "../memory.js";
import { isOver } from "../notation.js";
import { predict, stateAt } from "../predict.js";
import { shuffleBy } from "./shuffle.js";

const MOST_ENTRIES = 10_000;

/** @param {{ game: string, options: Options }} deal @returns {Promise<Dealing>} */
export const loadDealing = async ({ game, options }) => (await import(`../${game}/dealing.js`)).default(options);

/** One moment of a game. It never changes: an entry gives another referee. */
export class Referee {
  #table;
  #truth;

  /** @param {Rules} rules @param {Dealing} dealing @param {string} seed */
  static async deal(rules, dealing, seed) {
    const shuffle = shuffleBy(seed);
    const step = firstStep(rules, { piles: await dealing.deal(shuffle), redeals: 0 }, false);
    return new Referee({ rules, dealing, shuffle }, stateAt(rules, step, { seq: 0, moves: 0, clean: true }), null);
  }

  /** @param {{ rules: Rules, dealing: Dealing, shuffle: Shuffle }} table @param {State} truth @param {Step | null} foreseen */
  constructor(table, truth, foreseen) {
    this.#table = table;
    this.#truth = truth;
    /** What the player sees and remembers. @type {State} */
    this.known = { view: truth.view, step: learn(table.rules, foreseen, truth.view) };
  }

  /** @param {string[]} entries @returns {Promise<Referee | null>} Null if one of them is illegal. */
  async after(entries) {
    /** @type {Referee} */
    let referee = this;
    for (const entry of entries) {
      const truth = await referee.#judge(entry);
      if (!truth) return null;
      referee = new Referee(this.#table, truth, predict(this.#table.rules, referee.known, entry)?.step ?? null);
    }
    return referee;
  }

  /** @param {string} entry @returns {Promise<State | null>} */
  async #judge(entry) {
    const { rules, dealing, shuffle } = this.#table;
    const { view, step } = this.#truth;
    const seq = view.seq + 1;
    if (isOver(view)) return null;
    if (entry === "resign") {
      /** @type {View} */
      const lost = { ...view, seq, status: "lost", legal: [], can_undo: false };
      return { view: lost, step };
    }
    if (seq > MOST_ENTRIES || (entry === "hint" && !view.legal.length)) return null;
    if (entry === "redeal" && dealing.redeal && view.legal.includes(entry)) {
      const position = { piles: await dealing.redeal(step.position, shuffle), redeals: view.redeals + 1 };
      return stateAt(rules, firstStep(rules, position, false), { seq, moves: view.moves, clean: view.clean });
    }
    return predict(rules, this.#truth, entry);
  }
}
