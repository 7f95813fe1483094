/** The table for a game on the device: `#KEY` opens one, and `#deal=WISH` begins one. */
/** @import { Attempt } from "../../types.js" */
/** @import { Saved } from "../types.js" */
import { ask, byId, embedded } from "../../../site/page.js";
import { isOver } from "../../notation.js";
import { startPlaying } from "../../play/playing.js";
import { Screen } from "../../play/screen.js";
import { addPractice } from "../../practice/index.js";
import { loadGame } from "../../registry.js";
import { deckHasCome } from "../../table/deck.js";
import { dress, shortfall } from "./dressing.js";
import { end, showResult } from "./ending.js";
import { deviceHost } from "./host.js";
import { Referee, loadDealing } from "../referee.js";
import { addressOf, isFinished, lastDeal, ownGames } from "../saved.js";
import { DeviceSeat } from "./seat.js";
import { areStandard, startGame } from "./starting.js";

const { game: name, offered, reasons, ...words } = embedded("terms");

/** A game may be over already when it is opened. */
class DeviceScreen extends Screen {
  /** @param {Attempt} attempt */
  runClock(attempt) {
    if (!isOver(attempt)) super.runClock(attempt);
  }
}

/** With no key it is the latest game. @returns {Promise<Saved | undefined>} */
async function gameAskedFor() {
  const asked = location.hash.slice(1);
  const wish = new URLSearchParams(asked).get("deal");
  if (wish) return startGame(offered, { ...JSON.parse(wish), game: name });
  return (await ownGames()).find((saved) => saved.game === name && (asked ? saved.key === asked : !isFinished(saved)));
}

/** @param {Saved} saved */
async function sitDown(saved) {
  history.replaceState(null, "", addressOf(saved));
  const [game, dealing] = await Promise.all([loadGame(saved), loadDealing(saved), deckHasCome]);
  const referee = await (await Referee.deal(game, dealing, saved.seed)).after(saved.moves);
  if (!referee) throw new Error(byId("problem").dataset.unplayable);
  dress(saved, game, words);
  byId("seed").parentElement?.toggleAttribute("hidden", Boolean(dealing.next));

  const screen = new DeviceScreen(game);
  const playing = startPlaying(
    screen,
    (listener) => new DeviceSeat(game, saved, referee, reasons, listener),
    (_, ended) => "leaving" in byId("game").dataset || end(screen, ended),
  );
  const host = deviceHost(/** @type {DeviceSeat} */ (playing.session));
  const nextDeal = { game: name, options: dealing.next ?? saved.options, winnable: !dealing.next, ...saved.wanted };
  addPractice(screen, playing, host, { nextDeal, sealed: false });
  lastDeal.set(nextDeal);
  const notice = saved.moves.length ? "" : shortfall(saved, areStandard(offered, saved.options));
  if (notice) screen.tell(notice);
}

addEventListener("hashchange", () => location.reload());
byId("show-result").addEventListener("click", showResult);
try {
  const saved = isSecureContext && (await gameAskedFor());
  if (saved) await sitDown(saved);
  else location.replace("/practice");
} catch (error) {
  byId("problem-text").textContent = /** @type {Error} */ (error).message;
  await ask("problem");
  location.replace("/practice");
}
