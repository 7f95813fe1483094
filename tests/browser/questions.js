/** What modules.py can ask the browser's modules. Cases come on standard input, and answers go to standard output. */
import { argv, stdin, stdout } from "node:process";
import { json } from "node:stream/consumers";
import { findDeadEnd } from "./games/dead-end.js";
import { learn, recall } from "./games/memory.js";
import { movesOf } from "./games/notation.js";
import { linesFor } from "./games/offline/table/dressing.js";
import { adviser } from "./games/offline/table/hints.js";
import { Referee, loadDealing } from "./games/offline/referee.js";
import { readSeed } from "./games/offline/shuffle.js";
import { setOff } from "./games/play/sending-up.js";
import { predict } from "./games/predict.js";
import { GAMES, loadGame } from "./games/registry.js";
import { leadOf, marksOf } from "./games/review/marks.js";
import { rowsAsSeen } from "./games/table/look.js";
import { bestFirst, usefulnessIn } from "./games/table/usefulness.js";
import { pageOf } from "./games/tournament/crowd.js";
import { shelf } from "./site/store.js";

async function opened(page) {
  const game = await loadGame(page);
  return { game, step: recall(game, page.memory, page.view) };
}

async function dealt(deal) {
  const game = await loadGame(deal);
  return { game, referee: await Referee.deal(game, await loadDealing(deal), readSeed(deal.seed)) };
}

const questions = {
  /** With no server: the view as dealt and after each entry, what is known at the end, and which of `tries` go. */
  async refereed({ log, tries, ...deal }) {
    let { referee } = await dealt(deal);
    const views = [referee.known.view];
    for (const entry of log) views.push((referee = await referee.after([entry])).known.view);
    const taken = [];
    for (const entry of tries) if (await referee.after([entry])) taken.push(entry);
    return { views, known: referee.known.step.position.piles, taken };
  },

  /** The device's hints, each followed, until there is none or `most` have been. */
  async hinted({ most, ...deal }) {
    const start = await dealt(deal);
    const [advise, hints] = [adviser(start.game), []];
    let { referee } = start;
    while (referee.known.view.legal.length && hints.length < most) {
      const { hint, reason } = advise(referee.known.step);
      if (!hint) break;
      hints.push([hint, reason]);
      referee = await referee.after([hint]);
    }
    return hints;
  },

  seed(typed) {
    try {
      return readSeed(typed);
    } catch {
      return null;
    }
  },

  /** Counts to two on a shelf, where IndexedDB is "missing" or "silent". */
  async counted(fault) {
    let waits = 0;
    globalThis.indexedDB = fault === "silent" ? { open: () => ({}) } : undefined;
    globalThis.setTimeout = (then) => (waits++, queueMicrotask(then));
    const games = shelf("games");
    await games.put(fault, 1);
    await games.update(fault, (count) => count + 1);
    const answer = { all: await games.all(), isAtRisk: games.goesWithThePage(fault), waits };
    await games.remove(fault);
    return answer;
  },

  lines: ({ wording, options }) => linesFor(wording, options),

  games: () => Object.keys(GAMES),

  ways: (entry) => movesOf(entry).map(({ from, count, to }) => `${count} from ${from} to ${to}`),

  /** For each entry: the view before the server's reply, and what is known after it. */
  async predictions({ log, replies, ...page }) {
    const { game, step } = await opened(page);
    let state = { view: page.view, step };
    return log.map((entry, n) => {
      const predicted = predict(game, state, entry);
      state = { view: replies[n], step: learn(game, predicted?.step ?? null, replies[n]) };
      return {
        view: predicted?.view ?? null,
        known: state.step.position.piles,
        legal: game.legal(state.step.position),
      };
    });
  },

  /** The layout on a board, with the rows that the arrow keys pass through. */
  async layout({ board, look, ...page }) {
    const game = await loadGame(page);
    const layout = game.layout(page.view, ...board, look);
    return { ...layout, across: rowsAsSeen(game.grid, layout, false), down: rowsAsSeen(game.grid, layout, true) };
  },

  async deadEnd(page) {
    const { game, step } = await opened(page);
    return findDeadEnd(game, step);
  },

  async finish(page) {
    const { game, step } = await opened(page);
    return game.finish(step.position);
  },

  async setOff(page) {
    const { game, step } = await opened(page);
    return setOff(game, step);
  },

  async lead({ film, review, ...deal }) {
    return leadOf(film, review, marksOf(await loadGame(deal), film, review)).text;
  },

  async mostUsefulFirst(page) {
    const moves = bestFirst(page.view.legal.flatMap(movesOf), usefulnessIn(await loadGame(page), page.view));
    return moves.map(({ entry }) => entry);
  },

  /** For each legal move, the piles that answer to its first key, and to its second. */
  async keys(page) {
    const game = await loadGame(page);
    const legal = page.view.legal.flatMap(movesOf);
    const sharing = (keys, pile) => Object.keys(keys).filter((other) => keys[pile] && keys[other] === keys[pile]);
    return legal.map(({ from, to }) => ({
      from: sharing(game.keys(page.view.piles, legal), from),
      to: sharing(game.keys(page.view.piles, legal, from), to),
    }));
  },

  /** What one tap on a pile's top card, or on the one so many from the top, plays. */
  async tap({ pile, cards = 1, ...page }) {
    const { game } = await opened(page);
    const moves = page.view.legal.flatMap(movesOf).filter(({ from, count }) => from === pile && count === cards);
    return game.onTap(moves, page.view.piles)?.entry ?? null;
  },

  /** The places, counted from 0, that a projector shows on each of its first pages. */
  async projected({ players, columns, pages }) {
    const places = [...Array(players).keys()];
    return Array.from({ length: pages }, (_, page) => pageOf(places, page, columns));
  },
};

const answers = [];
for (const each of await json(stdin)) answers.push(await questions[argv[2]](each));
stdout.write(JSON.stringify(answers));
