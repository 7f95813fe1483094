import { byId, clockSkew, embedded } from "../site/page.js";
import { end, showResult } from "./play/ending.js";
import { explainWaiting } from "./play/outage.js";
import { startPlaying } from "./play/playing.js";
import { Screen } from "./play/screen.js";
import { Session, leftFor } from "./play/session.js";
import { mentionWatchers } from "./play/watch-notice.js";
import { loadGame } from "./registry.js";
import { deckHasCome } from "./table/deck.js";

const start = embedded("start");
const { contest, dealing, mode, nextDeal, now, sealed } = start;
const finding = mode === "play" ? leftFor(start.attempt) : undefined;
const screen = new Screen(await loadGame(start.attempt), clockSkew(now));
await deckHasCome; // Or every card would be painted again in the middle of the deal.
const { attempt, memory } = dealing
  ? await (await import("./tournament/dealing.js")).dealt(contest.id, dealing, screen)
  : start;

byId("show-result").addEventListener("click", () => showResult(attempt.id));
byId("result").addEventListener("keydown", (event) => {
  if (event.key !== "+" || event.ctrlKey || event.metaKey) return;
  /** @type {HTMLFormElement | null} */ (document.getElementById("next-deal"))?.requestSubmit();
});
if (mode === "play") {
  const retry = new URLSearchParams(location.search).has("retry") ? await import("./review/retry.js") : null;
  const practice = nextDeal && (await Promise.all([import("./practice/index.js"), import("./practice/server.js")]));
  const left = await finding;
  const playing = startPlaying(
    screen,
    (listener) => new Session(screen.game, attempt, { memory, log: start.log }, listener, left),
    (_, ended) => "leaving" in byId("game").dataset || end(screen, ended),
  );
  practice?.[0].addPractice(screen, playing, practice[1].server, { nextDeal, sealed });
  explainWaiting(screen, playing);
  mentionWatchers(playing);
  retry?.introduceRetry(screen, attempt, sealed);
} else if (mode === "replay") import("./replay/stored.js").then(({ replayStored }) => replayStored(screen, attempt));
else import("./play/watching.js").then(({ startWatching }) => startWatching(screen, attempt));
if (contest) import(`./${contest.kind}/at-table.js`).then(({ joinTable }) => joinTable(contest.id, attempt, screen));
