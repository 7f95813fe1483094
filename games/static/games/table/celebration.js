/** What the cards do when a game is won. */
import { pause } from "../../site/page.js";
import { isStill, paced } from "./motion.js";

const SWING = 1900;

/** The cards of a won game swing out into a ring, go once round, and come home. @param {HTMLElement} board */
function swing(board) {
  const cards = [...board.querySelectorAll(".pile .card")];
  const area = board.getBoundingClientRect();
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const radius = Math.min(area.width, area.height) * 0.34;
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
    card.animate(frames, { duration: paced(SWING), easing: "ease-in-out" });
  }
}

/** Only a whole tap counts: not the end of the winning one, nor one that would end on what comes next. @param {AbortSignal} signal */
const tapOrKey = (signal) =>
  new Promise((resolve) => {
    addEventListener("keydown", (event) => event.repeat || resolve(null), { signal, capture: true });
    addEventListener("pointerdown", () => addEventListener("click", resolve, { signal }), { signal });
  });

/** Resolves when it is time for the result, which a tap or a key brings at once. @param {HTMLElement} board */
export async function celebrate(board) {
  if (isStill()) return;
  const listening = new AbortController();
  const flights = () => board.getAnimations({ subtree: true });
  const skipped = tapOrKey(listening.signal).then(() => {
    listening.abort();
    for (const flight of flights()) flight.finish();
  });
  await Promise.race([skipped, Promise.allSettled([pause(paced(200)), ...flights().map(({ finished }) => finished)])]);
  if (listening.signal.aborted) return;
  swing(board);
  await Promise.race([skipped, pause(paced(SWING) * 0.8)]);
  listening.abort();
}
