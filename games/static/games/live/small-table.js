/** A table that only shows. It draws whichever game it is given, or a lock where there are no cards to see. */
/** @import { Options, Piles } from "../types.js" */
import { GAMES } from "../registry.js";
import { Table } from "../table/table.js";

export class SmallTable {
  /** @type {Table | null} */ #table = null;
  #key = "";

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.felt = felt;
  }

  /** @param {{ id: string, game: string, options: Options, piles?: Piles }} attempt */
  show({ id, game, options, piles }) {
    this.felt.classList.toggle("locked", !piles);
    if (!piles) return;
    const isNew = !this.#table || id !== this.#key;
    if (!this.#table || isNew) {
      const old = /** @type {HTMLElement} */ (this.felt.querySelector(".board"));
      const board = /** @type {HTMLElement} */ (old.cloneNode());
      old.replaceWith(board);
      this.#table = new Table(board, GAMES[game](options));
      this.#key = id;
    }
    this.#table.draw(piles, isNew ? "none" : "move");
  }
}
