/** @import { Gestures, Move, Piles, Position, Spot, View, Wording } from "../types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { isFaceDown, showsFace } from "../notation.js";
import { columnKeys, columnWording } from "../shared/gestures.js";
import { isColumn } from "../shared/rules.js";
import { capitalised, cardName, suitName } from "../words.js";
import { COLUMNS, FINISHED, bond, columnsToFill, rowsLeft, runOnTop } from "./rules.js";

/** One tap makes the obvious move. Where there is a real choice, it only shows the choices. @type {Gestures["onTap"]} */
function onTap(moves, piles) {
  const [{ from, count }] = moves;
  const lead = piles[from][piles[from].length - count];
  const left = piles[from].slice(0, -count);
  /** @param {Move} move */
  const bondOf = ({ to }) => bond(lead, piles[to]);
  const strongest = Math.max(...moves.map(bondOf));
  const best = moves.filter((move) => bondOf(move) === strongest);
  // In a long column, a tap inside a run is more often a slip than a wish to break it.
  if (bond(lead, left) === 2 && strongest < 2) return undefined;
  if (strongest === 2) return best.sort((a, b) => runOnTop(piles[b.to]) - runOnTop(piles[a.to]))[0];
  return (strongest ? best.length === 1 : left.length) ? best[0] : undefined;
}

/** @param {Piles} piles */
const rowsInWords = (piles) =>
  piles.s.length ? ngettext("{count} row left", "{count} rows left", rowsLeft(piles)) : gettext("empty");

/** @param {Position} position */
function refusal({ piles }) {
  if (!piles.s.length) return gettext("The stock is empty.");
  const columns = columnsToFill(piles).map(columnWording.nameOf).join(", ");
  return gettext("Each column needs a card before you draw. Fill {columns}.", { columns });
}

/** @param {Piles} piles @param {Spot} spot */
const whyStill = (piles, { pile, index }) =>
  !isColumn(pile)
    ? gettext("A finished run stays where it is.")
    : piles[pile].length - index > runOnTop(piles[pile])
      ? gettext("Cards move together only if they run down in one suit.")
      : undefined;

/** @param {string[]} run */
const runInWords = ([king]) => gettext("a finished run of {suit}", { suit: suitName(king[1]) });

/** @param {View} before @param {View} after @param {string} plainly */
function narrate(before, after, plainly) {
  const [was, is] = [before.piles, after.piles];
  const stock = gettext("The stock: {rows}.", { rows: rowsInWords(is) });
  if (is.s.length > was.s.length) return `${gettext("Back in the stock.")} ${stock}`;
  if (after.placed < before.placed) return gettext("The finished run is back on the table.");
  const finished = FINISHED.filter((name) => is[name].length > was[name].length);
  const isDraw = is.s.length < was.s.length;
  if (!isDraw && !finished.length) return plainly;
  const shown = COLUMNS.filter((name) => {
    const index = is[name].length - 1;
    return showsFace(is[name][index]) && (isDraw || isFaceDown(was[name][index] ?? ""));
  });
  const tops = shown.map((name) =>
    gettext("{card} turns up in {pile}", { card: cardName(is[name].at(-1) ?? ""), pile: columnWording.nameOf(name) }),
  );
  const sentences = [...finished.map((name) => runInWords(is[name])), ...tops].map((text) => `${capitalised(text)}.`);
  return [...(isDraw ? [gettext("A row is dealt."), stock] : []), ...sentences].join(" ");
}

/** @type {Gestures & Wording} */
export const gestures = {
  grid: [[...COLUMNS, "s", ...FINISHED]],
  keys: columnKeys,
  onTap,
  placeFirst: true,
  actions: {
    draw: {
      name: gettext("draw from the stock"),
      pile: "s",
      refusal,
      obstacles: (piles) => (piles.s.length ? columnsToFill(piles) : []),
    },
  },
  nameOf(pile) {
    if (isColumn(pile)) return columnWording.nameOf(pile);
    return pile === "s" ? gettext("the stock") : gettext("foundation {number}", { number: pile.slice(1) });
  },
  describe(position, pile) {
    const { piles } = position;
    if (isColumn(pile)) return columnWording.describe(position, pile);
    if (pile === "s") return rowsInWords(piles);
    return piles[pile].length ? runInWords(piles[pile]) : gettext("empty");
  },
  ruleAt(piles, pile, spot) {
    const stuck = spot && whyStill(piles, spot);
    if (stuck) return stuck;
    if (isColumn(pile)) return gettext("A card goes on any card one rank higher, or into an empty column.");
    return pile === "s"
      ? gettext("Cards cannot be put on the stock.")
      : gettext("A run from king to ace in one suit leaves by itself.");
  },
  whyStill,
  narrate,
};
