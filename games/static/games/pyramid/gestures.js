/** @import { Gestures, Options, Piles, Spot, View, Wording } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { RANKS, isPair, showsFace } from "../notation.js";
import { redealLimitOf } from "../shared/rules.js";
import { describeEmptyStock, describeWaste, nameOfStock, stockActions, topOfWaste } from "../shared/stock.js";
import { capitalised, cardName, rankName } from "../words.js";
import { PLACES, ROWS, SOURCES, TOTAL, isCovered, worthOf } from "./rules.js";

/** The stock's top card is in play, so drawing has a button of its own. */
export const BUTTON = "draw";
/** The card under the waste's top one shows, since it is the next to be free. */
export const FANNED = 2;

/** @param {Piles} piles @param {string} pile */
const topName = (piles, pile) => cardName(piles[pile].at(-1) ?? "");

/** @param {Piles} piles */
export const buttonText = (piles) => (piles.s.length ? gettext("Draw") : gettext("Turn over"));

/** @param {number} left */
export const redealsInWords = (left) =>
  left ? ngettext("{count} redeal left", "{count} redeals left", left) : gettext("no redeals left");

/** @param {string} pile */
function nameOf(pile) {
  const row = ROWS.findIndex((places) => places.includes(pile));
  if (row >= 0) return gettext("row {row}, card {number}", { row: row + 1, number: ROWS[row].indexOf(pile) + 1 });
  return nameOfStock(pile) ?? (pile === BUTTON ? gettext("the stock's button") : gettext("the discard"));
}

/** Why a card is not free, if it is not. @param {Piles} piles @param {Spot} spot */
function whyNotFree(piles, { pile, index }) {
  if (pile === "f1") return gettext("A card that has been taken away never comes back.");
  if (!isCovered(piles, pile) && index === piles[pile].length - 1) return undefined;
  return capitalised(gettext("{card} is still covered.", { card: cardName(piles[pile][index]) }));
}

/** @type {Wording["ruleAt"]} */
function ruleAt(piles, pile, spot) {
  const stuck = spot && whyNotFree(piles, spot);
  if (stuck) return stuck;
  if (!spot || !SOURCES.includes(pile) || !worthOf(piles, pile) || pile === spot.pile) {
    return gettext("Take away two free cards that add up to 13, or a king alone.");
  }
  const total = worthOf(piles, spot.pile) + worthOf(piles, pile);
  const sum = { card: topName(piles, spot.pile), other: topName(piles, pile), total };
  return (
    whyNotFree(piles, { pile, index: piles[pile].length - 1 }) ??
    capitalised(gettext("{card} and {other} add up to {total}, not 13.", sum))
  );
}

/** @param {Piles} piles @param {Spot} spot */
function whyStill(piles, spot) {
  const rank = rankName(RANKS[TOTAL - 1 - worthOf(piles, spot.pile)] ?? "");
  return (
    whyNotFree(piles, spot) ??
    gettext("{card} has no free {rank} to go with.", { card: topName(piles, spot.pile), rank })
  );
}

/** A card's key is its number in its row. No two free cards share one, since the lower would cover the upper. @type {Gestures["keys"]} */
function keys(piles) {
  const numbered = ROWS.flatMap((row) => row.map((pile, n) => [pile, `${n + 1}`]));
  const free = numbered.filter(([pile]) => piles[pile].length && !isCovered(piles, pile));
  return { ...Object.fromEntries(free), w: "w", s: "s" };
}

/** @param {View} before @param {View} after */
function narrate({ piles: was, redeals }, { piles: is, redeals: redealsNow }) {
  const sentences = [];
  const [taken, returned] = [is.f1.slice(was.f1.length), was.f1.slice(is.f1.length)].map((cards) =>
    cards.map(cardName),
  );
  const freed = PLACES.filter((pile) => is[pile].length && isCovered(was, pile) && !isCovered(is, pile));
  if (taken.length) sentences.push(gettext("Taken away: {cards}.", { cards: taken.join(", ") }));
  if (returned.length) sentences.push(gettext("Put back: {cards}.", { cards: returned.join(", ") }));
  if (freed.length)
    sentences.push(gettext("Now free: {cards}.", { cards: freed.map((pile) => topName(is, pile)).join(", ") }));
  if (redealsNow > redeals) sentences.push(gettext("The waste is turned over."));
  if (is.w.at(-1) !== was.w.at(-1)) sentences.push(topOfWaste(is));
  if (was.s.length && !is.s.length) sentences.push(gettext("The stock is empty."));
  if (is.s.at(-1) !== was.s.at(-1) && showsFace(is.s.at(-1))) {
    sentences.push(gettext("The stock shows {card}.", { card: topName(is, "s") }));
  }
  return sentences.filter(Boolean).join(" ");
}

/** @param {Options} options @returns {Gestures & Wording} */
export function gestures(options) {
  const redealLimit = redealLimitOf(options);

  /** @type {Wording["describe"]} */
  function describe(position, pile) {
    const { piles, redeals } = position;
    if (pile === BUTTON) return `${buttonText(piles)}, ${redealsInWords(redealLimit - redeals)}`;
    if (pile === "w") return describeWaste(piles, FANNED);
    if (!piles[pile].length) return pile === "s" ? describeEmptyStock(position, redealLimit) : gettext("empty");
    if (!worthOf(piles, pile)) return gettext("a card is turning");
    const card = topName(piles, pile);
    if (isCovered(piles, pile)) return gettext("{card}, covered", { card });
    return pile === "s" ? `${card}, ${ngettext("{count} card in all", "{count} cards in all", piles.s.length)}` : card;
  }

  return {
    grid: [...ROWS, ["f1", "w", "s", BUTTON]],
    buttons: [BUTTON],
    keys,
    // Even with one partner free, it may be wiser to keep a card for another, so only a king goes at a tap.
    onTap: ([move]) => (isPair(move.entry) ? undefined : move),
    actions: stockActions(BUTTON),
    partners: (piles, pile) =>
      SOURCES.includes(pile) ? SOURCES.filter((other) => worthOf(piles, pile) + worthOf(piles, other) === TOTAL) : [],
    nameOf,
    describe,
    ruleAt,
    whyStill,
    narrate,
  };
}
