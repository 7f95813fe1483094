/** A review in a player's words: its marks, and the sentence that leads. */
/** @import { Game, Piles } from "../types.js" */
/** @import { Film } from "../replay/viewer.js" */
/** @import { Detour, Luck, Mark, Mistake, Review } from "./types.js" */
import { gettext, ngettext } from "../../site/text.js";
import { showsFace } from "../notation.js";
import { capitalised, cardName, entryInWords } from "../words.js";

// A game with less chance than this was fair to give up, and a deal that never offered more was a hard one.
const WORTH_PLAYING = 0.25;
// A slip may cost no chance at all, and is still worth leading with.
const LEAST_COST = 0.05;

/** @param {number} chance */
export const percent = (chance) => Math.round(100 * chance);

/** What the table's figure says once an entry is made. @param {Film} film @param {number} index */
export const moveNumber = (film, index) => film.steps[index + 1].moves;

/** Where a log has the plays that were never undone. @param {string[]} log */
export function standingEntries(log) {
  /** @type {number[]} */
  const standing = [];
  for (const [index, entry] of log.entries()) {
    if (entry === "undo") standing.pop();
    else if (entry !== "hint") standing.push(index);
  }
  return standing;
}

/** @param {Game} game @param {Film} film @param {"mistake" | "slip"} kind @param {Mistake} mistake @returns {Mark} */
function mistakeMark(game, film, kind, { index, better, loss, why }) {
  const parts = { move: moveNumber(film, index), points: percent(loss) };
  const stands = standingEntries(film.moves).includes(index);
  const advice = gettext("Better: {move}.", { move: entryInWords(game, film.steps[index].piles, better) });
  const isStuck = film.steps[index + 1].status === "stuck";
  const titles = {
    mistake: gettext("Mistake at move {move} (−{points}%)", parts),
    slip: gettext("Move {move} cost rank, but little chance", parts),
  };
  return {
    kind,
    at: index,
    move: parts.move,
    cost: stands ? Math.max(loss, LEAST_COST) : 0,
    title: stands ? titles[kind] : gettext("Mistake at move {move}, later undone", parts),
    text: isStuck ? `${gettext("It left no moves.")} ${advice}` : `${advice} ${why}`,
    played: film.moves[index],
    better,
  };
}

/** @param {Piles} before @param {Piles} after */
function pilesWithNewCards(before, after) {
  /** @param {Piles} piles @param {string} card */
  const count = (piles, card) =>
    Object.values(piles)
      .flat()
      .filter((each) => each === card).length;
  return Object.keys(after).filter((pile) => {
    const top = after[pile].at(-1);
    return showsFace(top) && !showsFace(before[pile][after[pile].length - 1]) && count(after, top) > count(before, top);
  });
}

/** @param {Film} film @param {Luck} luck @returns {Mark} */
function luckMark(film, { index, change }) {
  const { piles } = film.steps[index + 1];
  const turned = pilesWithNewCards(film.steps[index].piles, piles);
  const cards = turned.length === 1 ? cardName(piles[turned[0]].at(-1) ?? "") : gettext("new cards");
  const parts = { move: moveNumber(film, index), points: percent(Math.abs(change)), cards };
  const isLucky = change > 0;
  return {
    kind: isLucky ? "lucky" : "unlucky",
    at: index + 1,
    move: parts.move,
    cost: -change,
    title: isLucky
      ? gettext("Lucky at move {move} (+{points}%)", parts)
      : gettext("Unlucky at move {move} (−{points}%)", parts),
    text: capitalised(
      isLucky
        ? gettext("{cards} turned up, and that helped.", parts)
        : gettext("{cards} turned up. Nobody could have known.", parts),
    ),
    turned,
  };
}

/** @param {Film} film @param {Detour} detour @returns {Mark} */
function detourMark(film, { index, end, wasted }) {
  const [move, last] = [film.steps[index].moves + 1, film.steps[end].moves];
  const entries = film.moves.slice(index, end);
  const text = entries.includes("undo")
    ? gettext("Moves {move} to {last} include an undo, which counts as a move.", { move, last })
    : entries.includes("hint")
      ? gettext("Moves {move} to {last} include a hint, which counts as three.", { move, last })
      : gettext("Moves {move} to {last} went a long way round.", { move, last });
  const title = ngettext("{count} move wasted", "{count} moves wasted", wasted);
  return { kind: "detour", at: index, end, move, cost: wasted, title, text };
}

/** @param {Film} film @param {number} chance @returns {Mark} */
function endingMark(film, chance) {
  const at = film.moves.length - 1;
  return {
    kind: "ending",
    at,
    end: at + 2,
    move: film.steps[at].moves,
    cost: chance,
    title: film.moves[at] === "resign" ? gettext("Given up too soon") : gettext("Out of time"),
    text: gettext("The chance to win was still {percent}%.", { percent: percent(chance) }),
  };
}

/** @param {Film} film */
export const isWon = (film) => film.steps.at(-1)?.status === "won";

/** In the order of the game. Moves decide only among winners. @param {Game} game @param {Film} film @param {Review} review */
export function marksOf(game, film, { chances, mistakes, slips, luck, detours }) {
  // An estimate cannot be certain while cards lie face down.
  const isOpen = !Object.values(film.steps[film.steps.length - 1].piles)
    .flat()
    .includes("??");
  const left = Math.min(chances[chances.length - 1], isOpen ? 1 : 0.99);
  return [
    ...luck.map((each) => luckMark(film, each)),
    ...mistakes.map((each) => mistakeMark(game, film, "mistake", each)),
    ...slips.map((each) => mistakeMark(game, film, "slip", each)),
    ...(isWon(film) ? detours.map((each) => detourMark(film, each)) : []),
    ...(!isWon(film) && left >= WORTH_PLAYING ? [endingMark(film, left)] : []),
  ].sort((a, b) => a.at - b.at);
}

/** @param {Mark[]} marks @param {Mark["kind"]} wanted @returns {Mark | undefined} */
const costliest = (marks, wanted) =>
  marks.filter(({ kind, cost }) => kind === wanted && cost > 0).sort((a, b) => b.cost - a.cost)[0];

/** @param {Mark[]} marks */
function leadOfWin(marks) {
  const mistake = costliest(marks, "mistake");
  if (mistake)
    return { text: gettext("Won, though move {move} put it at risk.", { move: mistake.move }), mark: mistake };
  const slip = costliest(marks, "slip");
  if (slip) return { text: gettext("Won, though move {move} cost some rank.", { move: slip.move }), mark: slip };
  const wasted = marks.reduce((sum, { kind, cost }) => sum + (kind === "detour" ? cost : 0), 0);
  const text = wasted
    ? ngettext("Well played, though {count} move was wasted.", "Well played, though {count} moves were wasted.", wasted)
    : gettext("Well played: no clear mistake.");
  return { text, mark: costliest(marks, "detour") };
}

/** @param {Mark[]} marks @param {number[]} chances */
function leadOfLoss(marks, chances) {
  const mark = costliest(marks, "mistake") ?? costliest(marks, "ending") ?? costliest(marks, "unlucky");
  if (!mark) {
    const isHard = Math.max(...chances) < WORTH_PLAYING;
    const text = isHard
      ? gettext("A hard deal: the chance was small all along.")
      : gettext("No single move or card is clearly to blame.");
    return { text, mark };
  }
  const parts = { move: mark.move, points: percent(mark.cost) };
  /** @type {Record<string, string>} */
  const sentences = {
    mistake: gettext("Move {move} cost the most chance to win (−{points}%).", parts),
    ending: gettext("The game ended while the chance to win was {points}%.", parts),
    unlucky: gettext("Unlucky: no clear mistake, but the cards fell badly at move {move}.", parts),
  };
  return { text: sentences[mark.kind], mark };
}

/** The one sentence, and the mark that it speaks of. @param {Film} film @param {Review} review @param {Mark[]} marks */
export const leadOf = (film, review, marks) => (isWon(film) ? leadOfWin(marks) : leadOfLoss(marks, review.chances));
