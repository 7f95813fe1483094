/** Draws positions, and animates the difference between one and the next. It holds no rules. */
/** @import { Box, Game, Layout, Point, Position, Spot } from "../types.js" */
import { UNKNOWN, masked, movesOf } from "../notation.js";
import { pileInWords } from "../words.js";
import { cardElement, legendElement, paint, symbol } from "./card.js";
import { lookOf } from "./look.js";
import { deal, displacement, fly, flyInTurn, settle, turn } from "./motion.js";

/** @typedef {{ card: string, element: HTMLElement, x: number, y: number, offset?: string }} Drawn */

const SMALLEST_LEGEND = 8;
const NUDGE = 12;

/** @param {HTMLElement} element @param {Box} box */
function place(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

/** @param {Point} point @param {Box} box */
const isInside = ({ x, y }, box) =>
  x >= box.x - 1 && x <= box.x + box.width + 1 && y >= box.y && y <= box.y + box.height;

/** Takes the first item that fits out of the first list that has one. @param {Drawn[][]} lists @param {(item: Drawn) => boolean} fits */
function takeFrom(lists, fits) {
  const list = lists.find((items) => items.some(fits));
  return list?.splice(list.findIndex(fits), 1)[0];
}

export class Table {
  /** @type {Position} */ position = { piles: {}, redeals: 0 };
  /** @type {Map<string, HTMLElement>} */ elements = new Map();
  /** @type {Map<string, Drawn[]>} */ #drawn = new Map();
  /** @type {Drawn[]} */ #ornaments = [];
  /** @type {Map<string, HTMLElement[]>} */ #lit = new Map();
  /** @type {Layout} */ layout = { width: 0, height: 0, piles: {} };
  /** @type {HTMLElement | null} */ #legend = null;
  #size;

  /** @param {HTMLElement} board @param {Game} game */
  constructor(board, game) {
    this.board = board;
    this.game = game;
    this.#size = { width: board.clientWidth, height: board.clientHeight };
    for (const name of game.grid.flat()) {
      const pile = document.createElement("div");
      pile.dataset[game.buttons?.includes(name) ? "button" : "pile"] = name;
      pile.role = "img";
      this.elements.set(name, pile);
      this.#drawn.set(name, []);
    }
    board.replaceChildren(...this.elements.values());
    new ResizeObserver(() => {
      if (board.clientWidth === this.#size.width && board.clientHeight === this.#size.height) return;
      this.#size = { width: board.clientWidth, height: board.clientHeight };
      this.#redraw();
    }).observe(board);
    if (board.closest(".game")) document.addEventListener("preferred", () => this.#redraw());
  }

  #redraw() {
    if (this.board.isConnected && Object.keys(this.piles).length) this.draw(this.position, "none");
  }

  get piles() {
    return this.position.piles;
  }

  /** @param {Position} position @param {"move" | "deal" | "none"} motion */
  draw(position, motion = "move") {
    const before = this.layout;
    const buttons = Object.fromEntries((this.game.buttons ?? []).map((name) => [name, []]));
    this.position = { ...position, piles: { ...position.piles, ...buttons } };
    this.layout = this.game.layout(position, this.#size.width, this.#size.height, lookOf(this.board));
    const { width, height } = this.layout;
    if (width !== before.width || height !== before.height) {
      this.board.style.setProperty("--width", `${width}px`);
      this.board.style.setProperty("--height", `${height}px`);
      this.board.dataset.size = width < 36 ? "narrow" : width < 64 || height < width * 1.3 ? "small" : "large";
    }
    const adrift = this.#adrift();
    const turned = this.#rearrange();
    /** @type {[Drawn, number, number][]} */
    const moves = [];
    for (const [pile, element] of this.elements) {
      this.#dress(pile, element, before);
      const { box, dimmed = 0, gathers } = this.layout.piles[pile];
      const isGathered = gathers && motion === "move" && this.#gather(pile, adrift, before);
      for (const [index, item] of this.#cardsIn(pile).entries()) {
        item.element.classList.toggle("dimmed", index < dimmed);
        const { x, y } = this.boxOf({ pile, index });
        const [left, top] = [`${x - box.x}px`, `${y - box.y}px`];
        if (item.offset !== left + top) Object.assign(item.element.style, { left, top });
        item.offset = left + top;
        if (isGathered) Object.assign(item, { x, y });
        else if (item.x !== x || item.y !== y) moves.push([item, x, y]);
      }
    }
    moves.push(...this.#placeOrnaments());
    this.#placeLegend();
    this.#placeBands(before);
    this.#animate(moves, adrift, motion);
    if (motion === "move") turned.forEach(turn);
  }

  /** Read before anything changes, so that the browser lays out once. */
  #adrift() {
    const aloft = /** @type {NodeListOf<HTMLElement>} */ (this.board.querySelectorAll(".aloft"));
    return new Map([...aloft].map((element) => [element, displacement(element)]));
  }

  /**
   * Gives each card of the position an element, and where it can the one that showed it before. Of equal cards, that
   * is the one whose neighbours went the same way.
   * @returns {HTMLElement[]} Those that have been turned over.
   */
  #rearrange() {
    /** @type {HTMLElement[]} */
    const turned = [];
    /** @param {Drawn} item @param {string} card */
    const turnTo = (item, card) => turned.push(paint(item.element, (item.card = card)));
    const lifted = this.#liftChanged(turnTo);
    const arrivals = [...this.#drawn]
      .map(([pile, drawn]) => ({ pile, cards: this.piles[pile].slice(drawn.length).map(masked) }))
      .sort((a, b) => b.cards.length - a.cards.length)
      .flatMap(({ pile, cards }) => {
        /** @param {Drawn[]} items */
        const shared = (items) => cards.filter((card) => items.some((item) => item.card === card)).length;
        const sources = [...lifted].sort((a, b) => shared(b) - shared(a));
        return cards.map((card) => ({ pile, card, same: takeFrom(sources, (item) => item.card === card) }));
      });
    const left = lifted.flat().reverse();
    for (const { pile, card, same } of arrivals) {
      // What is left has turned over on its way, as a card from a stock does.
      const other = same ?? takeFrom([left], (item) => item.card === UNKNOWN || card === UNKNOWN);
      const item = other ?? { card, element: cardElement(card), x: NaN, y: NaN };
      if (item.card !== card) turnTo(item, card);
      this.#cardsIn(pile).push(item);
      this.elements.get(pile)?.append(item.element);
    }
    for (const item of left) item.element.remove();
    return turned;
  }

  /** Turns cards in place, and takes up those that no longer belong where they lie. @param {(item: Drawn, card: string) => void} turnTo */
  #liftChanged(turnTo) {
    /** How many more of each face show now than did before. @type {Record<string, number>} */
    const gained = {};
    for (const card of Object.values(this.piles).flat()) gained[card] = (gained[card] ?? 0) + 1;
    for (const { card } of [...this.#drawn.values()].flat()) gained[card] = (gained[card] ?? 0) - 1;
    return [...this.#drawn].map(([pile, drawn]) => {
      const cards = this.piles[pile].map(masked);
      const stays = drawn.findIndex((item, index) => {
        const card = cards[index];
        if (card === item.card) return false;
        const turns = item.card === UNKNOWN ? card && gained[card]-- > 0 : card === UNKNOWN && gained[item.card]++ < 0;
        if (turns) turnTo(item, card);
        return !turns;
      });
      return stays < 0 ? [] : drawn.splice(stays);
    });
  }

  /** @param {string} name @param {HTMLElement} element @param {Layout} before */
  #dress(name, element, before) {
    const { box, strip, mark, emblem, badge } = this.layout.piles[name];
    const was = before.piles[name];
    if (JSON.stringify(box) !== JSON.stringify(was?.box)) place(element, box);
    element.classList.toggle("unused", !box.width);
    if (strip !== was?.strip) element.style.setProperty("--strip", `${strip}px`);
    if (!was || mark !== was.mark) {
      element.classList.remove(...(was?.mark?.split(" ") ?? []));
      element.classList.add("pile", ...(mark?.split(" ") ?? []));
    }
    if (emblem !== was?.emblem) {
      element.querySelector(".emblem")?.remove();
      if (emblem) element.prepend(symbol(emblem, "emblem"));
    }
    if (badge !== was?.badge) {
      element.querySelector(".count")?.remove();
      const properties = { className: "count", textContent: badge, ariaHidden: "true" };
      if (badge) element.prepend(Object.assign(document.createElement("span"), properties));
    }
    const label = pileInWords(this.game, this.position, name);
    if (element.ariaLabel !== label) element.ariaLabel = label;
  }

  /** @param {Layout} before */
  #placeBands(before) {
    const { bands } = this.layout;
    if (JSON.stringify(bands) === JSON.stringify(before.bands)) return;
    for (const band of this.board.querySelectorAll(".band")) band.remove();
    for (const box of bands ?? []) {
      const band = Object.assign(document.createElement("div"), { className: "band" });
      place(band, box);
      this.board.prepend(band);
    }
  }

  #placeLegend() {
    const { legend } = this.layout;
    if (!legend) return;
    this.#legend ??= this.board.insertBefore(legendElement(legend.groups), this.board.firstChild);
    this.#legend.style.fontSize = `${legend.size}px`;
    this.#legend.hidden = legend.size < SMALLEST_LEGEND;
    place(this.#legend, legend.box);
  }

  /**
   * Lines a pile's new cards up below the first of them, and brings them over from there.
   * @param {string} pile @param {Map<HTMLElement, Point>} adrift @param {Layout} before
   * @returns {boolean} Whether they have just come from a column.
   */
  #gather(pile, adrift, before) {
    const items = this.#cardsIn(pile);
    const home = this.layout.piles[pile].box;
    const source = items[0] && Object.values(before.piles).find(({ box, open }) => open && isInside(items[0], box));
    if (!source || items.some((item) => Number.isNaN(item.x))) return false;
    const room = source.box.y + source.box.height - items[0].y - this.layout.height;
    const strip = Math.max(0, Math.min(source.strip ?? 0, room / (items.length - 1)));
    for (const [n, { element, x, y }] of items.entries()) {
      const drift = adrift.get(element) ?? { x: 0, y: 0 };
      const rest = { x: items[0].x - home.x, y: items[0].y + n * strip - home.y };
      flyInTurn(element, { x: x + drift.x - home.x, y: y + drift.y - home.y }, rest, items.length - 1 - n);
    }
    return true;
  }

  /** @returns {[Drawn, number, number][]} */
  #placeOrnaments() {
    return (this.layout.ornaments ?? []).flatMap(({ card, suitOnly, isUndecided, box }, index) => {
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
      item.element.classList.toggle("undecided", isUndecided);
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
    const many = moves.length > 30 || new Set(moves.map(([, x]) => x)).size >= 10;
    for (const [n, [item, x, y]] of moves.entries()) {
      const drift = adrift.get(item.element) ?? { x: 0, y: 0 };
      const isBuried = moves[n + 1]?.[1] === x && moves[n + 1][2] === y;
      // Each flight costs a layer, and nobody sees a buried card move a few pixels.
      const isUnseen = isBuried && Math.hypot(item.x + drift.x - x, item.y + drift.y - y) < NUDGE;
      if (motion === "deal" && !isBuried) {
        deal(item.element, { x: this.#size.width / 2 - x, y: this.#size.height - y }, n / moves.length);
      } else if (motion === "move" && !Number.isNaN(item.x) && !isUnseen) {
        fly(item.element, { x: item.x + drift.x - x, y: item.y + drift.y - y }, many ? 420 : undefined);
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

  /** Where a card belongs on the board. @param {Spot} spot @returns {Box} */
  boxOf({ pile, index }) {
    const { width, height, piles } = this.layout;
    const { box, offsets } = piles[pile];
    const { x, y } = offsets?.[index] ?? { x: 0, y: 0 };
    return { x: box.x + x, y: box.y + y, width, height };
  }

  /** By where cards belong, so a quick player can aim at one that is still in flight. @param {Point} point @returns {Spot | null} */
  spotAt(point) {
    const piles = [...this.elements.keys()].reverse().filter((pile) => isInside(point, this.layout.piles[pile].box));
    for (const pile of piles) {
      const index = this.piles[pile].findLastIndex((_, n) => isInside(point, this.boxOf({ pile, index: n })));
      if (index >= 0) return this.layout.piles[pile].open ? { pile, index } : this.topOf(pile);
    }
    return piles.length ? { pile: piles[0], index: -1 } : null;
  }

  /** Marks what an entry takes and where that goes, or the pile to tap. @param {string} className @param {string} entry */
  lightEntry(className, entry = "") {
    const [move] = movesOf(entry);
    const pile = move?.to ?? this.game.actions?.[entry]?.pile;
    const lead = move ? [{ pile: move.from, index: this.piles[move.from].length - move.count }] : [];
    this.light(className, pile ? [...lead, this.topOf(pile)] : []);
  }

  /** Gives a class to these spots alone. @param {string} className @param {Spot[]} spots */
  light(className, spots) {
    for (const element of this.#lit.get(className) ?? []) element.classList.remove(className);
    const elements = spots.flatMap((spot) => this.cardsFrom(spot)[0] ?? this.elements.get(spot.pile) ?? []);
    for (const element of elements) element.classList.add(className);
    this.#lit.set(className, elements);
  }
}
