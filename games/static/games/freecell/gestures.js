/** @import { Gestures, Piles, Spot, Wording } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { columnWording, foundationGestures, obviousMove } from "../shared/gestures.js";
import { FOUNDATIONS, buildsOn, isColumn, isFoundation } from "../shared/rules.js";
import { COLUMNS, isCell, longestMove, runLength } from "./rules.js";

const CELL_KEYS = "qwer";

/** A card is parked only when it can build nowhere: in a cell, which costs less room than a column. @type {Gestures["onTap"]} */
function onTap(moves, piles) {
  const [{ from }] = moves;
  const built = moves.filter(({ to }) => !isCell(to));
  const cell = isCell(from) ? undefined : moves.find(({ to }) => isCell(to));
  const canBuild = built.some(({ to }) => isFoundation(to) || piles[to].length);
  if (cell && !canBuild) return cell;
  const ontoCards = built.filter(({ to }) => piles[to].length);
  const choices = ontoCards.length && !built.some(({ to }) => isFoundation(to)) ? ontoCards : built;
  return choices.length ? obviousMove(choices, piles) : undefined;
}

/** Why the cards from `spot` cannot move together to a column, if that is what stops them. @param {Piles} piles @param {Spot} spot @param {string[]} columns */
function whyNotTogether(piles, { pile, index }, columns) {
  const cards = piles[pile];
  if (isFoundation(pile)) return gettext("A card on a foundation never comes down.");
  if (cards.length - index > runLength(cards)) {
    return gettext("Cards move together only if they run down in alternating colours.");
  }
  const fitting = columns.filter((to) => buildsOn(cards[index], piles[to].at(-1), () => true));
  if (!fitting.length) return undefined;
  const most = Math.max(...fitting.map((to) => longestMove(piles, to)));
  return ngettext(
    "There is room to move only {most} card now, not {cards}.",
    "There is room to move only {most} cards now, not {cards}.",
    most,
    { most, cards: cards.length - index },
  );
}

/** @param {string[]} cells @returns {Gestures & Wording} */
export const gestures = (cells) => ({
  ...foundationGestures,
  ...columnWording,
  grid: [[...COLUMNS, ...cells, ...FOUNDATIONS]],
  keys: (piles, moves) => ({
    ...foundationGestures.keys(piles, moves),
    ...Object.fromEntries(cells.map((cell, n) => [cell, CELL_KEYS[n]])),
  }),
  onTap,
  standsFor: (pile, from) => (isCell(pile) && !isCell(from) ? cells : isFoundation(pile) ? FOUNDATIONS : [pile]),
  placeFirst: true,
  sendsUp: true,
  nameOf: (pile) => (isCell(pile) ? gettext("cell {number}", { number: pile.slice(1) }) : columnWording.nameOf(pile)),
  whyStill: (piles, spot) => whyNotTogether(piles, spot, COLUMNS),
  ruleAt(piles, pile, spot) {
    const reason = spot && whyNotTogether(piles, spot, isColumn(pile) ? [pile] : []);
    if (reason) return reason;
    if (!spot && isColumn(pile)) return gettext("An empty column takes any card.");
    if (!isCell(pile)) return columnWording.ruleAt(piles, pile);
    const isAlone = spot?.index === piles[spot?.pile ?? pile].length - 1;
    return isAlone && cells.every((cell) => piles[cell].length)
      ? gettext("No cell is free.")
      : gettext("A cell holds only one card.");
  },
});
