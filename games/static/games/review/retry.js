/** The first moment of a game that is tried again from a review, which names any better move in the address. */
/** @import { Attempt } from "../types.js" */
/** @import { Screen } from "../play/screen.js" */
import { gettext } from "../../site/text.js";
import { entryInWords } from "../words.js";

/** The move stays lit until one is made, as a hint does. @param {Screen} screen @param {Attempt} attempt @param {boolean} isSealed */
export function introduceRetry(screen, attempt, isSealed) {
  const better = new URLSearchParams(location.search).get("retry") ?? "";
  history.replaceState(null, "", location.pathname);
  if (attempt.ranked) return;
  const sentences = [];
  if (attempt.legal.includes(better)) {
    screen.table.lightEntry("hinted", better);
    sentences.push(gettext("Better: {move}.", { move: entryInWords(screen.game, attempt.piles, better) }));
  }
  if (isSealed) sentences.push(gettext("The deal is still sealed. This is practice, and your ranked result stands."));
  if (sentences.length) screen.tell(sentences.join(" "));
}
