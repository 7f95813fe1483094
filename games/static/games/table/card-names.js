/** Cards as people type them, in either language: `8r`, `10♥`, `kn s`, `hjerter 8`, `spar dame`, `ace of clubs`. */

/** Each by its sign in the notation. @type {Record<string, string>} */
const RANKS = {
  a: "ace|ess|a|e",
  t: "10|t",
  j: "jack|knekt|kn|j",
  q: "queen|dame|q|d",
  k: "king|konge|k",
};
/** The suit's words, and then its signs. @type {Record<string, [string, string]>} */
const SUITS = {
  s: ["spades?|spar|♠", "s"],
  h: ["hearts?|hjerter|♥", "h"],
  d: ["diamonds?|ruter|♦", "d|r"],
  c: ["clubs?|kl[øo]ver|♣", "c|kl|k"],
};

const RANK = `(${Object.values(RANKS).join("|")}|[2-9])`;
const SUIT_WORD = Object.values(SUITS)
  .map(([words]) => words)
  .join("|");
const SUIT = `(${Object.values(SUITS).flat().join("|")})`;
const [START, END] = ["(?<![^\\s,+-])", "(?![^\\s,+-])"];
// A suit's letter alone may be a pile, as `s` is, so only its word may come first or stand apart.
const CARD = new RegExp(`${START}(?:(${SUIT_WORD}) ?${RANK}|${RANK}(?:(?: of)? (?=${SUIT_WORD}))?${SUIT})${END}`, "gu");

/** @param {string} typed @param {Record<string, string | string[]>} signs */
const signOf = (typed, signs) =>
  Object.keys(signs).find((sign) => new RegExp(`^(${[signs[sign]].flat().join("|")})$`, "u").test(typed)) ?? typed;

/** The text with each card in the notation, in lower case. @param {string} text In lower case. */
export const withPlainCards = (text) =>
  text
    .replaceAll("\ufe0f", "")
    .replace(
      CARD,
      (_, suit, rank, rankFirst, suitLast) => signOf(rank ?? rankFirst, RANKS) + signOf(suit ?? suitLast, SUITS),
    );
