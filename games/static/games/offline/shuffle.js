/** Seeds, and the order that they give: byte for byte as in games/rules/shuffle.py. */
/** @import { Shuffle } from "./types.js" */
import { gettext } from "../../site/text.js";
import { RANKS, SUITS } from "../notation.js";

const LONGEST_SEED = 128;

/** @param {string} suits */
export const cardsOf = (suits = SUITS) => [...suits].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
const sha256 = async (text) =>
  hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))));

/** @param {string} seed @returns {Shuffle} */
export const shuffleBy = (seed) => async (cards, round) => {
  const keyed = await Promise.all(
    cards.map(async (card, index) => {
      const copy = cards.slice(0, index).filter((earlier) => earlier === card).length;
      return { card, key: await sha256(`${seed}:${round}:${card}:${copy}`) };
    }),
  );
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ card }) => card);
};

export const randomSeed = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** The seed as the server will read it. `trim` has another idea of white space. @param {string} typed */
export function readSeed(typed) {
  const seed = typed.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "").normalize("NFC");
  if (!seed || [...seed].length > LONGEST_SEED || /[\p{Cc}\p{Cs}]/u.test(seed)) {
    throw new Error(gettext("A seed is plain text of at most {limit} characters.", { limit: LONGEST_SEED }));
  }
  return seed;
}
