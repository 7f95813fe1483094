/** A table that only shows. It draws whichever game it is given, or a lock where there are no cards to see. */
/** @import { Options, Piles } from "../types.js" */
import { loadGame } from "../registry.js";
import { Table } from "../table/table.js";

export class SmallTable {
  /** @type {Table | null} */ #table = null;
  #key = "";
  #calls = 0;

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.felt = felt;
  }

  /** @param {{ id: string, game: string, options: Options, piles?: Piles, redeals: number }} attempt */
  async show(attempt) {
    const { id, piles, redeals } = attempt;
    const call = ++this.#calls;
    const game = await loadGame(attempt);
    if (call !== this.#calls) return; // A later frame came while the game was loading.
    this.felt.classList.toggle("locked", !piles);
    if (!piles) return;
    const isNew = !this.#table || id !== this.#key;
    if (!this.#table || isNew) {
      const old = /** @type {HTMLElement} */ (this.felt.querySelector(".board"));
      const board = /** @type {HTMLElement} */ (old.cloneNode());
      old.replaceWith(board);
      this.#table = new Table(board, game);
      this.#key = id;
    }
    this.#table.draw({ piles, redeals }, isNew ? "none" : "move");
  }
}
