/** The game put into words, for messages and screen readers. */
/** @import { Game, Move, Piles, View } from "./types.js" */
import { gettext, ngettext } from "../site/text.js";
import { SUITS, isFaceDown } from "./notation.js";

/** @param {string} suit */
export const suitName = (suit) =>
  [gettext("spades"), gettext("hearts"), gettext("diamonds"), gettext("clubs")][SUITS.indexOf(suit)];

/** @param {string} card */
export function cardName(card) {
  const names = { A: gettext("ace"), T: "10", J: gettext("jack"), Q: gettext("queen"), K: gettext("king") };
  const rank = /** @type {Record<string, string>} */ (names)[card[0]] ?? card[0];
  return gettext("{rank} of {suit}", { rank, suit: suitName(card[1]) });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Game} game @param {Piles} piles @param {string} pile */
export const pileInWords = (game, piles, pile) => capitalised(`${game.nameOf(pile)}: ${game.describe(piles, pile)}`);

/** @param {Game} game @param {Piles} piles @param {Move} move */
export function moveInWords(game, piles, { from, count, to }) {
  const parts = { card: cardName(piles[from].at(-count) ?? ""), pile: game.nameOf(to), count: count - 1 };
  return count === 1
    ? gettext("{card} to {pile}", parts)
    : ngettext("{card} with {count} card to {pile}", "{card} with {count} cards to {pile}", count - 1, parts);
}

/** What happened between two views. @param {Game} game @param {View} before @param {View} after */
export function changeInWords(game, before, after) {
  if (after.redeals > before.redeals) return gettext("The cards are redealt. {count} placed.", { count: after.placed });
  const names = Object.keys(after.piles);
  /** @param {string} name */
  const growth = (name) => after.piles[name].length - before.piles[name].length;
  const sources = names.filter((name) => growth(name) < 0);
  const targets = names.filter((name) => growth(name) > 0);
  const sentences = [];
  if (sources.length === 1 && targets.length === 1) {
    const [to] = targets;
    sentences.push(moveInWords(game, after.piles, { from: to, count: growth(to), to }));
  } else if (sources.length) {
    sentences.push(gettext("Several cards moved"));
  }
  for (const name of names) {
    const index = after.piles[name].length - 1;
    const [was, is] = [before.piles[name][index], after.piles[name][index]];
    if (was && isFaceDown(was) && !isFaceDown(is)) {
      sentences.push(gettext("{card} turns up in {pile}", { card: cardName(is), pile: game.nameOf(name) }));
    }
  }
  return sentences.map((sentence) => `${capitalised(sentence)}.`).join(" ");
}
