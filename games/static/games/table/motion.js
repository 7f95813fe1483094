/** Motion is decoration: the table is already right when an animation starts, and any may be cut short. */
/** @import { Point } from "../types.js" */

const FLIGHT = 190;
const LONG_FLIGHT = 260;
const DEALING = 350;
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

/** Kept here, since asking a card for its animations makes the browser work out every style anew. @type {WeakMap<HTMLElement, Animation>} */
const flights = new WeakMap();
/** @type {Animation | undefined} */
let latestFlight;

/** Long work waits for this, so that it takes no frames from a flight. */
export async function landing() {
  if (latestFlight?.playState === "running") await latestFlight.finished.catch(() => {});
}

/** @param {HTMLElement} card */
export function settle(card) {
  flights.get(card)?.cancel();
  card.classList.remove("aloft", "held");
}

/**
 * Shows a card in the hand, so far from its place. It is an animation that stands still, because Chromium then moves
 * the card's layer alone. For a new `style.transform` it paints the table and sorts it into layers again.
 * @param {HTMLElement} card @param {Point} offset
 */
export function hold(card, { x, y }) {
  if (!card.classList.contains("held")) {
    settle(card);
    card.classList.add("aloft", "held");
    const grip = card.animate(null, 1);
    grip.pause();
    flights.set(card, grip);
  }
  const transform = `translate(${x}px, ${y}px)`;
  const effect = flights.get(card)?.effect;
  if (effect instanceof KeyframeEffect) effect.setKeyframes([{ transform }, { transform }]);
}

/** @param {HTMLElement} card @param {Point[]} path Before its place. @param {number[]} times When it is at each point, and home, and landed. */
function follow(card, path, times) {
  const duration = times[times.length - 1];
  const transform = [...path.map(({ x, y }) => `translate(${x}px, ${y}px)`), "none", "none"];
  const flight = card.animate(
    { transform, offset: times.map((time) => time / duration), easing: EASING },
    paced(duration),
  );
  flight.onfinish = () => card.classList.remove("aloft");
  flights.set(card, flight);
  latestFlight = flight;
}

/** Glide to its place from so far away. @param {HTMLElement} card @param {{ x: number, y: number }} from */
export function fly(card, from, duration = FLIGHT) {
  settle(card);
  if (isStill()) return;
  // A card that only shifts within its column stays under those that lie on it.
  card.classList.toggle("aloft", Math.abs(from.x) > 1 || Math.abs(from.y) > 40);
  follow(card, [from], [0, duration, duration]);
}

/**
 * Each card leaves in its turn, but all flights begin and end together, so that the table is painted only twice.
 * @param {HTMLElement} card @param {Point} from @param {number} share Of the deal that comes before it.
 */
export function deal(card, from, share) {
  settle(card);
  if (isStill()) return;
  const leaves = share * DEALING;
  card.classList.add("aloft");
  follow(card, [from, from], [0, leaves, leaves + LONG_FLIGHT, DEALING + LONG_FLIGHT]);
}

/** Glide to its place, but rest on the way until so many others have left. @param {HTMLElement} card @param {Point} from @param {Point} rest @param {number} others */
export function flyInTurn(card, from, rest, others) {
  settle(card);
  if (isStill()) return;
  const leaves = FLIGHT + 120 + others * 35;
  card.classList.add("aloft");
  follow(card, [from, rest, rest], [0, FLIGHT, leaves, leaves + LONG_FLIGHT, leaves + LONG_FLIGHT]);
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
