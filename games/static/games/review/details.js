/** What lies behind the leading sentence: every mark, and what the solver knows once the seed is public. */
/** @import { Game } from "../types.js" */
/** @import { Film } from "../replay/viewer.js" */
/** @import { Mark, Review } from "./types.js" */
import { byId, dialog } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { entryInWords } from "../words.js";
import { answerTo } from "./answers.js";
import { symbolOf } from "./graph.js";
import { isWon, moveNumber, standingEntries } from "./marks.js";

/** @param {string} tag @param {string} textContent */
export const element = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

/** @param {Game} game @param {Film} film @param {Mark} mark */
export const playedInWords = (game, film, { at, played }) =>
  played ? gettext("Played: {move}.", { move: entryInWords(game, film.steps[at].piles, played) }) : "";

/** @param {Game} game @param {Film} film @param {Mark[]} marks @param {(at: number, mark: Mark) => void} go */
export function listMarks(game, film, marks, go) {
  for (const mark of marks) {
    const words = element("span");
    words.append(element("strong", mark.title));
    if (!mark.turned) words.append(` ${playedInWords(game, film, mark)} ${mark.text}`); // Luck needs no more words.
    const button = byId("marks").appendChild(element("li")).appendChild(element("button"));
    button.append(symbolOf(mark), words);
    button.addEventListener("click", () => {
      dialog("review-details").close();
      go(mark.at, mark);
    });
  }
}

/** @param {Film} film @param {Review} review */
function ofWin(film, { shorter }) {
  if (!shorter) return { text: gettext("The computer found no shorter win.") };
  const parts = { fewer: shorter.moves, moves: moveNumber(film, film.moves.length - 1) };
  return { text: gettext("The deal can be won in {fewer} moves. This game took {moves}.", parts), from: 0 };
}

/** @param {string} id @param {Film} film */
async function ofLoss(id, film) {
  const { verdict, lost_at: lostAt, line } = await answerTo(`/attempts/${id}/analysis`);
  const at = lostAt ?? film.moves.length - 1;
  /** @type {Record<string, string>} */
  const verdicts = {
    lost_by_move: gettext("The game could be won until move {move}.", { move: moveNumber(film, at) }),
    still_winnable: gettext("The game could still have been won when it ended."),
    unwinnable_deal: gettext("This deal could not be won, however it was played."),
    unknown: gettext("The computer could not prove where the game was lost."),
  };
  return { text: verdicts[verdict], from: line && standingEntries(film.moves.slice(0, at)).length };
}

/** The page has a place for it only if the seed is public. @param {string} id @param {Film} film @param {Review} review */
export async function showHindsight(id, film, review) {
  const place = document.getElementById("hindsight");
  if (!place) return;
  const { text, from } = isWon(film) ? ofWin(film, review) : await ofLoss(id, film);
  place.textContent = text;
  Object.assign(byId("solution"), { hidden: from === undefined, search: `?move=${from}` });
}
