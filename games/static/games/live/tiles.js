/** Games side by side. One that comes with a board shows it, the first few get a socket each, and the rest a progress bar. */
/** @import { Options, Piles } from "../types.js" */
/** @import { Player } from "./names.js" */
import { Connection } from "../../site/connection.js";
import { byId } from "../../site/page.js";
import { loadGame } from "../registry.js";
import { named } from "./names.js";
import { SmallTable } from "./small-table.js";

/** @typedef {{ id: string, game: string, options: Options, player: Player, placed: number, goal?: number, note: string, board?: Board }} Listed */
/** @typedef {{ piles: Piles, redeals: number }} Board */
/** @typedef {{ item: HTMLElement, table: SmallTable, board?: Board, connection?: Connection }} Tile */

export class Tiles {
  /** @type {Map<string, Tile>} */ #shown = new Map();
  #calls = 0;

  /** @param {HTMLElement} list @param {number} boards */
  constructor(list, boards) {
    this.list = list;
    this.boards = boards;
  }

  /** A tile keeps its place, so that nobody aims at one that moves. @param {Listed[]} games */
  async show(games) {
    const call = ++this.#calls;
    // A game's scripts are fetched only if its goal was not given, or its cards are to be drawn.
    const goals = await Promise.all(games.map(async (game) => game.goal ?? (await loadGame(game)).goal));
    if (call !== this.#calls) return; // A later list came while a game was loading.
    for (const [id, { item, connection }] of this.#shown) {
      if (games.some((game) => game.id === id)) continue;
      connection?.close();
      item.remove();
      this.#shown.delete(id);
    }
    for (const [n, game] of games.entries()) {
      const tile = this.#shown.get(game.id) ?? this.#add(game);
      const goal = goals[n];
      const [felt, name, progress, note] = /** @type {HTMLElement[]} */ ([...tile.item.children[0].children]);
      name.replaceChildren(...named(game.player));
      Object.assign(progress, { max: goal, value: game.placed });
      note.textContent = `${game.placed}/${goal} · ${game.note}`;
      if (!tile.connection && [...this.#shown.values()].filter((each) => each.connection).length < this.boards) {
        tile.connection = new Connection(
          `/ws/v1/attempts/${game.id}?thumbnail`,
          {
            message: (attempt) => tile.table.show(attempt),
          },
          { rests: true },
        );
      }
      felt.hidden = !tile.connection && !game.board;
      if (game.board && game.board !== tile.board) tile.table.show({ ...game, ...game.board });
      tile.board = game.board;
    }
  }

  /** @param {Listed} game @returns {Tile} */
  #add({ id }) {
    const item = /** @type {HTMLElement} */ (
      /** @type {HTMLTemplateElement} */ (byId("tile")).content.children[0].cloneNode(true)
    );
    item.children[0].setAttribute("href", `/games/${id}`);
    this.list.append(item);
    const tile = { item, table: new SmallTable(/** @type {HTMLElement} */ (item.querySelector(".felt"))) };
    this.#shown.set(id, tile);
    return tile;
  }
}
