/** The game put into words, for messages and screen readers. */
/** @import { Game, Move, Piles, Position, View } from "./types.js" */
import { gettext, ngettext } from "../site/text.js";
import { SUITS, isFaceDown, isPair, movesOf, showsFace } from "./notation.js";

/** @param {string} suit */
export const suitName = (suit) =>
  [gettext("spades"), gettext("hearts"), gettext("diamonds"), gettext("clubs")][SUITS.indexOf(suit)];

/** @param {string} rank */
export function rankName(rank) {
  const names = { A: gettext("ace"), T: "10", J: gettext("jack"), Q: gettext("queen"), K: gettext("king") };
  return /** @type {Record<string, string>} */ (names)[rank] ?? rank;
}

/** @param {string} card */
export const cardName = (card) => gettext("{rank} of {suit}", { rank: rankName(card[0]), suit: suitName(card[1]) });

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Game} game @param {Position} position @param {string} pile */
export const pileInWords = (game, position, pile) =>
  capitalised(`${game.nameOf(pile)}: ${game.describe(position, pile)}`);

/** @param {Game} game @param {Piles} piles @param {Omit<Move, "entry">} move */
function moveInWords(game, piles, { from, count, to }) {
  const parts = { card: cardName(piles[from].at(-count) ?? ""), pile: game.nameOf(to), count: count - 1 };
  return count === 1
    ? gettext("{card} to {pile}", parts)
    : ngettext("{card} with {count} card to {pile}", "{card} with {count} cards to {pile}", count - 1, parts);
}

/** @param {Game} game @param {Piles} piles Before the entry. @param {string} entry */
export function entryInWords(game, piles, entry) {
  const [move] = movesOf(entry);
  if (!move) return game.actions?.[entry]?.name ?? entry;
  if (!isPair(entry)) return moveInWords(game, piles, move);
  const [card, partner] = [move.from, move.to].map((pile) => cardName(piles[pile].at(-1) ?? ""));
  return gettext("{card} with {partner}", { card, partner });
}

/** What happened between two views. @param {Game} game @param {View} before @param {View} after */
export function changeInWords(game, before, after) {
  const names = Object.keys(after.piles);
  /** @param {string} name */
  const growth = (name) => after.piles[name].length - before.piles[name].length;
  const sources = names.filter((name) => growth(name) < 0);
  const targets = names.filter((name) => growth(name) > 0);
  const sentences = [];
  if (sources.length > 1 && targets.length > 1) {
    sentences.push(gettext("Several cards moved"));
  } else {
    for (const to of targets.filter((name) => showsFace(after.piles[name].at(-growth(name))))) {
      sentences.push(moveInWords(game, after.piles, { from: to, count: growth(to), to }));
    }
  }
  for (const name of names) {
    const index = after.piles[name].length - 1;
    const [was, is] = [before.piles[name][index], after.piles[name][index]];
    if (was && isFaceDown(was) && showsFace(is)) {
      sentences.push(gettext("{card} turns up in {pile}", { card: cardName(is), pile: game.nameOf(name) }));
    }
  }
  const plainly = sentences.map((sentence) => `${capitalised(sentence)}.`).join(" ");
  return game.narrate?.(before, after, plainly) ?? plainly;
}
