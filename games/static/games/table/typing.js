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
  if (!targets) return void chooser.tap(sources.find((spot) => chooser.movesAt(spot).length) ?? sources[0]);
  // A pile may stand for another, as it does for a drop, but a card means just that card.
  const [found] = sources.flatMap((spot) => [
    ...chooser.movesAt(spot).filter(({ to }) => targets.includes(to)),
    ...named.flatMap((pile) => chooser.moveTo(spot, pile) ?? []),
  ]);
  if (found) chooser.play(found);
  else chooser.refuseAt(sources[0], targets[0]);
}
