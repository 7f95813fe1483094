/** Motion is decoration: the table is already right when an animation starts, and any may be cut short. */
/** @import { Point } from "../types.js" */

const FLIGHT = 190;
const EASING = "cubic-bezier(.2, .7, .3, 1)";

const FAST = 0.45;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => document.documentElement.dataset.motion === "off" || lessMotion.matches;

/** A time at the speed that the player has asked for. @param {number} milliseconds */
export const paced = (milliseconds) => milliseconds * (document.documentElement.dataset.motion === "fast" ? FAST : 1);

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
    { duration: paced(duration), delay: paced(delay), easing: EASING, fill: "backwards" },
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
  card.animate({ transform, offset, easing: EASING }, paced(duration)).onfinish = () => card.classList.remove("aloft");
}

/** @param {HTMLElement} card */
export function turn(card) {
  if (!isStill()) card.animate({ scale: ["0.1 1", "1 1"] }, { duration: paced(150), easing: "ease-out" });
}

/** @param {HTMLElement[]} cards */
export function shake(cards) {
  if (isStill()) return;
  for (const card of cards) card.animate({ translate: ["0", "-3px", "3px", "-2px", "0"] }, paced(200));
}
