/** Typed moves and questions: `t3:4-t5`, `p9+w`, `8h 9c`, `8h t5`, `8h f`, `8h`, or a pile or row to have it read out. */
/** @import { Spot } from "../types.js" */
/** @import { Chooser } from "./chooser.js" */
import { gettext } from "../../site/text.js";
import { movesOf, showsFace } from "../notation.js";
import { pileInWords } from "../words.js";
import { withPlainCards } from "./card-names.js";

/** @param {Chooser} chooser @param {string} word @returns {Spot[]} */
function spotsNamed(chooser, word) {
  const { table } = chooser;
  if (table.elements.has(word)) return [table.topOf(word)];
  return Object.entries(table.piles).flatMap(([pile, cards]) =>
    cards.flatMap((each, index) => (each === word.toUpperCase() ? [{ pile, index }] : [])),
  );
}

/** One pile, or all with that letter. @param {Chooser} chooser @param {string} word */
const pilesNamed = ({ table }, word) => [...table.elements.keys()].filter((pile) => pile === word || pile[0] === word);

/** @param {Chooser} chooser @param {string} typed */
export function obey(chooser, typed) {
  const { table, hands } = chooser;
  const text = typed.trim().toLowerCase();
  const piles = pilesNamed(chooser, text);
  if (piles.length) return hands.refuse(piles.map((pile) => pileInWords(table.game, table.position, pile)).join(". "));

  const [move] = movesOf(text.replace(/\s/g, ""));
  const [first, second, ...rest] = move ? [move.from, move.to] : withPlainCards(text).split(/[\s,+-]+/);
  const sources = spotsNamed(chooser, first)
    .map(({ pile, index }) => ({ pile, index: index + 1 - (move?.count ?? 1) }))
    .filter((spot) => showsFace(chooser.cardAt(spot)));
  const named = pilesNamed(chooser, second);
  const targets = second ? [...named, ...spotsNamed(chooser, second).map(({ pile }) => pile)] : null;
  if (!sources.length || targets?.length === 0 || rest.length) {
    return hands.refuse(gettext("That names no face-up card or pile. Help lists what you can type."));
  }
  /** Of equal cards, the typist must say which. @param {Spot[]} spots */
  function isUnclear(spots) {
    const holding = [...new Set(spots.map(({ pile }) => pile))];
    if (holding.length < 2) return false;
    hands.refuse(gettext("More than one such card can move. Type its pile: {piles}.", { piles: holding.join(", ") }));
    return true;
  }
  if (!targets) {
    const movable = sources.filter((spot) => chooser.movesAt(spot).length);
    if (!isUnclear(movable)) chooser.tap(movable[0] ?? sources[0]);
    return;
  }
  /** A pile may stand for another, as it does for a drop, but a card means just that card. @param {Spot} spot */
  const movesFrom = (spot) => [
    ...chooser.movesAt(spot).filter(({ to }) => table.piles[to].at(-1) === second.toUpperCase()),
    ...named.flatMap((pile) => chooser.moveTo(spot, pile) ?? []),
  ];
  const able = sources.filter((spot) => movesFrom(spot).length);
  if (!able.length) chooser.refuseAt(sources[0], targets[0]);
  else if (!isUnclear(able)) chooser.play(movesFrom(able[0])[0]);
}
