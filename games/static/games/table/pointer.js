/** Taps and drags, by finger or mouse. */
/** @import { Box, Spot } from "../types.js" */
/** @import { Chooser } from "./chooser.js" */
import { isFaceDown } from "../notation.js";
import { displacement, fly, hold } from "./motion.js";

const DRAG_AFTER = 7;
const DOUBLE_TAP = { milliseconds: 280, pixels: 10 };
const SLIDING_TAP = 14;

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/** @param {Chooser} chooser */
export function listenToPointer(chooser) {
  const { table } = chooser;
  const { board } = table;
  /** @type {{ id: number, spot: Spot | null, x: number, y: number, cards: HTMLElement[], dragging: boolean, far?: boolean } | null} */
  let press = null;
  let lastMove = { time: -Infinity, x: 0, y: 0 };
  /** Fingers on a pile that acts as a button. Each counts, also when it slides or two drum at once. @type {Map<number, Spot>} */
  const onButtons = new Map();

  /** @param {PointerEvent} event */
  function spotOf(event) {
    const area = board.getBoundingClientRect();
    return table.spotAt({ x: event.clientX - area.x, y: event.clientY - area.y });
  }

  /** The legal pile that the lead card covers most, however much it covers an illegal one. @param {Spot} spot @param {number} dx @param {number} dy */
  function drop(spot, dx, dy) {
    const { piles, width, height } = table.layout;
    const home = table.boxOf(spot);
    const lead = { ...home, x: home.x + dx, y: home.y + dy };
    const covered = Object.keys(piles)
      .map((pile) => ({ pile, share: overlap(lead, piles[pile].box) / (width * height) }))
      .filter(({ share }) => share > 0.1)
      .sort((a, b) => b.share - a.share);
    if (covered[0]?.pile === spot.pile && covered[0].share > 0.7) return; // Put back, or hardly moved.
    const [move] = covered.flatMap(({ pile }) => chooser.moveTo(spot, pile) ?? []);
    if (move) chooser.play(move);
    else if (covered.length && covered[0].pile !== spot.pile) chooser.refuseAt(spot, covered[0].pile);
  }

  /** The second half of a double tap may choose, but must not move, whatever the first half uncovered. @param {Spot | null} spot @param {PointerEvent} event */
  function tap(spot, { timeStamp: time, clientX: x, clientY: y }) {
    const soon = time - lastMove.time < DOUBLE_TAP.milliseconds;
    const near = Math.hypot(x - lastMove.x, y - lastMove.y) < DOUBLE_TAP.pixels;
    lastMove = { time: chooser.tap(spot, soon && near) ? time : -Infinity, x, y };
  }

  /** Whether the table still has the pressed cards where they were picked up. @param {NonNullable<typeof press>} held */
  function isIntact({ spot, cards }) {
    const now = spot ? table.cardsFrom(spot) : [];
    return chooser.enabled && now.length === cards.length && now[0] === cards[0];
  }

  board.addEventListener("pointerdown", (event) => {
    if (press?.dragging || !chooser.enabled) return;
    const spot = spotOf(event);
    // By the button and not by `contextmenu`, which a long press sends too. On a Mac, Ctrl makes a click a right-click.
    if (event.button === 2 || (event.button === 0 && event.ctrlKey)) return chooser.send(spot);
    if (event.button !== 0) return;
    if (event.isTrusted) board.setPointerCapture(event.pointerId);
    if (spot && chooser.wordsAt(spot).length) return void onButtons.set(event.pointerId, spot);
    if (press) return;
    const card = spot && chooser.cardAt(spot);
    const cards = spot && card && !isFaceDown(card) ? table.cardsFrom(spot) : [];
    press = { id: event.pointerId, spot, x: event.clientX, y: event.clientY, cards, dragging: false };
    chooser.point(spot);
  });

  board.addEventListener("pointermove", (event) => {
    if (!press) return chooser.point(spotOf(event));
    if (event.pointerId !== press.id || !press.cards.length || !isIntact(press)) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragging) {
      if (Math.hypot(dx, dy) < DRAG_AFTER) return;
      press.dragging = true;
    }
    if (!press.far && Math.hypot(dx, dy) >= SLIDING_TAP) {
      press.far = true;
      chooser.choose(press.spot);
    }
    for (const card of press.cards) hold(card, { x: dx, y: dy });
  });

  /** @param {PointerEvent} event */
  function release(event) {
    const button = onButtons.get(event.pointerId);
    onButtons.delete(event.pointerId);
    if (button && event.type === "pointerup") tap(button, event);
    if (event.pointerId !== press?.id) return;
    const released = press;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    press = null;
    if (released.far) chooser.choose(null);
    if (event.type === "pointerup") {
      if (!released.far && Math.hypot(dx, dy) < SLIDING_TAP) tap(released.spot, event);
      else if (released.dragging && released.spot && isIntact(released)) drop(released.spot, dx, dy);
    }
    const unplayed = released.cards.filter((card) => card.classList.contains("held"));
    const offsets = unplayed.map(displacement);
    unplayed.forEach((card, n) => fly(card, offsets[n]));
  }

  board.addEventListener("pointerup", release);
  board.addEventListener("pointercancel", release);
  board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && chooser.point(null));
  board.addEventListener("contextmenu", (event) => event.preventDefault());

  // Screen readers and switches activate an element with a click that no pointer made.
  board.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const [pile] = [...table.elements].find(([, element]) => element.contains(target)) ?? [];
    if (event.detail || !pile) return;
    const index = table.cardsFrom({ pile, index: 0 }).findIndex((card) => card.contains(target));
    chooser.tap(index < 0 || !table.layout.piles[pile].open ? table.topOf(pile) : { pile, index });
  });
}
