/** Motion is decoration: the table is already right when an animation starts, and any may be cut short. */
/** @import { Point } from "../types.js" */

const FLIGHT = 190;
const EASING = "cubic-bezier(.2, .7, .3, 1)";

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** How far from its place a card is drawn just now, in flight or in the hand. @param {HTMLElement} card */
export function displacement(card) {
  if (!card.classList.contains("aloft")) return { x: 0, y: 0 };
  const { m41: x, m42: y } = new DOMMatrix(getComputedStyle(card).transform);
  return { x, y };
}

/** @param {HTMLElement} card */
export function settle(card) {
  for (const animation of card.getAnimations()) animation.cancel();
  card.classList.remove("aloft", "held");
  card.style.transform = "";
}

/** Glide to its place from so far away. @param {HTMLElement} card @param {{ x: number, y: number }} from */
export function fly(card, { x, y }, delay = 0, duration = FLIGHT) {
  settle(card);
  if (isStill()) return;
  // A card that only shifts within its column stays under those that lie on it.
  card.classList.toggle("aloft", Math.abs(x) > 1 || delay > 0 || Math.abs(y) > 40);
  const flight = card.animate(
    { transform: [`translate(${x}px, ${y}px)`, "none"] },
    { duration, delay, easing: EASING, fill: "backwards" },
  );
  flight.onfinish = () => card.classList.remove("aloft");
}

/** Glide to its place, but rest on the way until so many others have left. @param {HTMLElement} card @param {Point} from @param {Point} rest @param {number} others */
export function flyInTurn(card, from, rest, others) {
  settle(card);
  if (isStill()) return;
  const leaves = FLIGHT + 120 + others * 35;
  const duration = leaves + 260;
  const transform = [from, rest, rest, { x: 0, y: 0 }].map(({ x, y }) => `translate(${x}px, ${y}px)`);
  const offset = [0, FLIGHT / duration, leaves / duration, 1];
  card.classList.add("aloft");
  card.animate({ transform, offset, easing: EASING }, duration).onfinish = () => card.classList.remove("aloft");
}

/** @param {HTMLElement} card */
export function turn(card) {
  if (!isStill()) card.animate({ scale: ["0.1 1", "1 1"] }, { duration: 150, easing: "ease-out" });
}

/** @param {HTMLElement[]} cards */
export function shake(cards) {
  if (isStill()) return;
  for (const card of cards) card.animate({ translate: ["0", "-3px", "3px", "-2px", "0"] }, 200);
}

/** The cards of a won game swing out into a ring, go once round, and come home. @param {HTMLElement} board */
export function celebrate(board) {
  if (isStill()) return 0;
  const cards = [...board.querySelectorAll(".pile .card")];
  const area = board.getBoundingClientRect();
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const radius = Math.min(area.width, area.height) * 0.34;
  const duration = 1900;
  board.classList.add("celebrating");
  for (const [n, card] of cards.entries()) {
    const { x, y, width, height } = boxes[n];
    const centre = `translate(${area.x + area.width / 2 - x - width / 2}px, ${area.y + area.height / 2 - y - height / 2}px)`;
    const angle = n / cards.length;
    const scale = Math.min(1, (radius * 0.7) / height);
    /** @param {number} turns */
    const onRing = (turns) => `${centre} rotate(${turns}turn) translateY(${-radius}px) scale(${scale})`;
    /** @param {number} turns */
    const home = (turns) => `translate(0, 0) rotate(${turns}turn) translateY(0) scale(1)`;
    const frames = { transform: [home(0), onRing(angle), onRing(angle + 0.5), home(1)], offset: [0, 0.3, 0.72, 1] };
    card.animate(frames, { duration, easing: "ease-in-out" });
  }
  setTimeout(() => board.classList.remove("celebrating"), duration);
  return duration;
}
