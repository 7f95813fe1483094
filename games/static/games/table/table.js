/** Draws positions, and animates the difference between one and the next. It holds no rules. */
/** @import { Box, Game, Layout, Move, Piles, Spot } from "../types.js" */
import { isFaceDown } from "../notation.js";
import { pileInWords } from "../words.js";
import { cardElement, paint, symbol } from "./card.js";
import { displacement, fly, settle, turn } from "./motion.js";

/** @typedef {{ card: string, element: HTMLElement, x: number, y: number }} Drawn */

/** @param {HTMLElement} element @param {Box} box */
function place(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

export class Table {
  /** @type {Piles} */ piles = {};
  /** @type {Map<string, HTMLElement>} */ elements = new Map();
  /** @type {Map<string, Drawn[]>} */ #drawn = new Map();
  /** @type {Drawn[]} */ #ornaments = [];
  /** @type {Map<string, HTMLElement[]>} */ #lit = new Map();
  /** @type {Layout} */ layout = { width: 0, height: 0, piles: {}, ornaments: [] };
  #size;

  /** @param {HTMLElement} board @param {Game} game */
  constructor(board, game) {
    this.board = board;
    this.game = game;
    this.#size = { width: board.clientWidth, height: board.clientHeight };
    for (const name of game.grid.flat()) {
      const pile = document.createElement("div");
      pile.dataset.pile = name;
      pile.role = "img";
      this.elements.set(name, pile);
      this.#drawn.set(name, []);
    }
    board.replaceChildren(...this.elements.values());
    new ResizeObserver(() => {
      if (board.clientWidth === this.#size.width && board.clientHeight === this.#size.height) return;
      this.#size = { width: board.clientWidth, height: board.clientHeight };
      if (Object.keys(this.piles).length) this.draw(this.piles, "none");
    }).observe(board);
  }

  /** @param {Piles} piles @param {"move" | "deal" | "none"} motion */
  draw(piles, motion = "move") {
    const before = this.layout;
    this.piles = piles;
    this.layout = this.game.layout(piles, this.#size.width, this.#size.height);
    const { width, height } = this.layout;
    if (width !== before.width || height !== before.height) {
      this.board.style.setProperty("--width", `${width}px`);
      this.board.style.setProperty("--height", `${height}px`);
      this.board.dataset.size = width < 36 ? "narrow" : width < 64 || height < width * 1.3 ? "small" : "large";
    }
    const adrift = this.#adrift();
    const lifted = this.#liftChanged(piles);
    /** @type {[Drawn, number, number][]} */
    const moves = [];
    for (const [name, element] of this.elements) {
      const { box, offsets } = this.layout.piles[name];
      const drawn = this.#cardsIn(name);
      this.#dress(name, element, before);
      for (const card of piles[name].slice(drawn.length)) {
        drawn.push(lifted.get(card)?.pop() ?? { card, element: cardElement(card), x: NaN, y: NaN });
        element.append(drawn[drawn.length - 1].element);
      }
      for (const [index, item] of drawn.entries()) {
        if (item.x === box.x && item.y === box.y + offsets[index]) continue;
        item.element.style.top = `${offsets[index]}px`;
        moves.push([item, box.x, box.y + offsets[index]]);
      }
    }
    for (const item of [...lifted.values()].flat()) item.element.remove();
    moves.push(...this.#placeOrnaments());
    this.#animate(moves, adrift, motion);
  }

  /** Read before anything changes, so that the browser lays out once. */
  #adrift() {
    const aloft = /** @type {NodeListOf<HTMLElement>} */ (this.board.querySelectorAll(".aloft"));
    return new Map([...aloft].map((element) => [element, displacement(element)]));
  }

  /** Turns cards in place, and takes up those that no longer belong where they lie. @param {Piles} piles */
  #liftChanged(piles) {
    /** @type {Map<string, Drawn[]>} */
    const lifted = new Map();
    const wasFaceUp = new Set([...this.#drawn.values()].flat().map((item) => item.card));
    const isFaceUp = new Set(Object.values(piles).flat());
    for (const [name, drawn] of this.#drawn) {
      const stays = drawn.findIndex((item, index) => {
        const card = piles[name][index];
        if (card === item.card) return false;
        const turnsUp = card && isFaceDown(item.card) && !wasFaceUp.has(card);
        if (!turnsUp && !(card && isFaceDown(card) && !isFaceUp.has(item.card))) return true;
        turn(paint(item.element, (item.card = card)));
        return false;
      });
      for (const item of stays < 0 ? [] : drawn.splice(stays)) {
        lifted.set(item.card, [...(lifted.get(item.card) ?? []), item]);
      }
    }
    return lifted;
  }

  /** @param {string} name @param {HTMLElement} element @param {Layout} before */
  #dress(name, element, before) {
    const { box, strip, mark, emblem } = this.layout.piles[name];
    const was = before.piles[name];
    if (JSON.stringify(box) !== JSON.stringify(was?.box)) place(element, box);
    if (strip !== was?.strip) element.style.setProperty("--strip", `${strip}px`);
    if (!was || mark !== was.mark) {
      if (was?.mark) element.classList.remove(was.mark);
      element.classList.add("pile", mark ?? "pile");
    }
    if (emblem !== was?.emblem) {
      element.querySelector(".emblem")?.remove();
      if (emblem) element.prepend(symbol(emblem, "emblem"));
    }
    const label = pileInWords(this.game, this.piles, name);
    if (element.ariaLabel !== label) element.ariaLabel = label;
  }

  /** @returns {[Drawn, number, number][]} */
  #placeOrnaments() {
    return this.layout.ornaments.flatMap(({ card, suitOnly, box }, index) => {
      if (!this.#ornaments[index]) {
        const element = cardElement(card);
        delete element.dataset.card;
        element.classList.add("ornament");
        element.classList.toggle("suit-only", suitOnly);
        this.board.append(element);
        this.#ornaments[index] = { card, element, x: NaN, y: NaN };
      }
      const item = this.#ornaments[index];
      place(item.element, box);
      item.element.classList.toggle("slim", box.width < this.layout.width);
      return item.x === box.x && item.y === box.y ? [] : [[item, box.x, box.y]];
    });
  }

  /**
   * @param {[Drawn, number, number][]} moves
   * @param {Map<HTMLElement, { x: number, y: number }>} adrift
   * @param {"move" | "deal" | "none"} motion
   */
  #animate(moves, adrift, motion) {
    const many = moves.length > 30;
    for (const [n, [item, x, y]] of moves.entries()) {
      const drift = adrift.get(item.element) ?? { x: 0, y: 0 };
      if (motion === "deal") {
        fly(item.element, { x: this.#size.width / 2 - x, y: this.#size.height - y }, 1 + (n * 350) / moves.length, 260);
      } else if (motion === "move" && !Number.isNaN(item.x)) {
        fly(item.element, { x: item.x + drift.x - x, y: item.y + drift.y - y }, 0, many ? 420 : undefined);
      } else {
        settle(item.element);
      }
      Object.assign(item, { x, y });
    }
  }

  /** @param {string} pile */
  #cardsIn(pile) {
    return this.#drawn.get(pile) ?? [];
  }

  /** The card at a spot and those on it. @param {Spot} spot */
  cardsFrom({ pile, index }) {
    return index < 0
      ? []
      : this.#cardsIn(pile)
          .slice(index)
          .map((item) => item.element);
  }

  /** @param {string} pile @returns {Spot} */
  topOf(pile) {
    return { pile, index: this.piles[pile].length - 1 };
  }

  /** By where cards belong, so a quick player can aim at one that is still in flight. @param {number} x @param {number} y @returns {Spot | null} */
  spotAt(x, y) {
    for (const [pile, { box, offsets }] of Object.entries(this.layout.piles)) {
      if (x < box.x - 1 || x > box.x + box.width + 1 || y < box.y || y > box.y + box.height) continue;
      const tops = offsets.slice(0, this.piles[pile].length);
      const beyond = y > box.y + (tops.at(-1) ?? 0) + this.layout.height;
      return { pile, index: beyond ? -1 : tops.findLastIndex((offset) => box.y + offset <= y) };
    }
    return null;
  }

  /** Marks the card that a move takes, and where it goes. @param {string} className @param {Move | null} move */
  lightMove(className, move) {
    const lead = move && { pile: move.from, index: this.piles[move.from].length - move.count };
    this.light(className, move && lead ? [lead, this.topOf(move.to)] : []);
  }

  /** Gives a class to these spots alone. @param {string} className @param {Spot[]} spots */
  light(className, spots) {
    for (const element of this.#lit.get(className) ?? []) element.classList.remove(className);
    const elements = spots.flatMap((spot) => this.cardsFrom(spot)[0] ?? this.elements.get(spot.pile) ?? []);
    for (const element of elements) element.classList.add(className);
    this.#lit.set(className, elements);
  }
}
