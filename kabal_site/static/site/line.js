/** Tells a slow site from a line that hangs, which a browser would wait on for minutes. */
import { pause } from "./page.js";

const WAIT_BEFORE_DOUBT = 1500;

/** The server answers this however busy it is. @param {number} patience */
export const lineIsAlive = (patience) =>
  fetch("/manifest.webmanifest", { cache: "no-store", signal: AbortSignal.timeout(patience) }).then(
    ({ status }) => status < 500,
    () => false,
  );

/** Waits for as long as the line lives, and else throws. @template T @param {Promise<T>} work @param {number} patience */
export async function whileLineLives(work, patience) {
  const isDone = Promise.allSettled([work]);
  while (!(await Promise.race([isDone, pause(WAIT_BEFORE_DOUBT)]))) {
    if (!(await Promise.race([isDone, lineIsAlive(patience)]))) throw new Error("The line is dead.");
  }
  return work;
}

/** @param {string} address @param {RequestInit} [options] */
export function fetchUnlessDead(address, options) {
  const stop = new AbortController();
  return whileLineLives(fetch(address, { signal: stop.signal, ...options }), 6000).catch((error) => {
    stop.abort(); // A browser has only a few connections to each site.
    throw error;
  });
}
