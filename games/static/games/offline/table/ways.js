/** The lines that a hint looks through, for any game. They rest on what the player knows, so they cannot peek. */
/** @import { Step } from "../../memory.js" */
/** @import { Move, Piles, Position, Rules } from "../../types.js" */
import { keyOf } from "../../dead-end.js";
import { awaitsFace } from "../../memory.js";
import { along, isPair, movesOf, writeMove } from "../../notation.js";

const POSITIONS_TO_TRY = 1500;

/**
 * Plays that are weighed as one step. `before` is where the last of them is made, and `after` is null if it shuffles.
 * @typedef {{ entries: string[], before: Position, after: Position | null }} Way
 */

/** Whether a move puts a card on the next of its suit, where it did not lie. @param {Piles} piles @param {Move} move */
export function joinsSuit(piles, { from, count, to }) {
  const next = along(piles[from][piles[from].length - count], 1);
  return piles[to].at(-1) === next && piles[from].at(-count - 1) !== next;
}

/** Turning to a card and playing it is one step, so the places in a stock multiply nothing. @param {Rules} rules @param {Position} start @returns {Generator<Way>} */
function* waysFrom(rules, start) {
  /** @type {string[]} */
  let turns = [];
  /** @param {Position} position */
  const cardsIn = (position) => keyOf(rules, { ...position, redeals: 0 });
  const met = new Set();
  for (let before = start; ;) {
    const { piles } = before;
    let word;
    for (const entry of rules.legal(before)) {
      const [move] = movesOf(entry);
      if (!move) word = entry;
      else if (!turns.length || [move.from, move.to].some((name) => piles[name] !== start.piles[name])) {
        yield { entries: [...turns, entry], before, after: rules.apply(before, entry) };
      }
    }
    if (!word) return;
    turns = [...turns, word];
    const after = rules.apply(before, word);
    if (!after || awaitsFace(after.piles) || rules.placed(after.piles) > rules.placed(piles)) {
      return yield { entries: turns, before, after };
    }
    if (met.add(cardsIn(before)).has(cardsIn(after))) return;
    before = after;
  }
}

/** Turning a card comes first, and most of all where many lie face down. 0 is no gain. @param {Rules} rules @param {Way} way @param {number} placed */
function worthOf(rules, { entries, before, after }, placed) {
  if (!after) return 0;
  if (rules.hidden(after.piles) === rules.hidden(before.piles)) return Math.max(0, rules.placed(after.piles) - placed);
  const [move] = movesOf(entries[entries.length - 1]);
  return rules.goal + 1 + (move ? after.piles[move.from].length : 0);
}

/** Breadth first. Placing a card that has been placed before counts only if there is no other gain. @param {Rules} rules @param {Step} step */
function lookAhead(rules, { position: start, mostPlaced }) {
  /** @type {{ toGain?: string[], toRegain?: string[], toUnseen?: string[], sawEverything: boolean }} */
  const found = { sawEverything: false };
  const placed = rules.placed(start.piles);
  const visited = new Set([keyOf(rules, start)]);
  let best = 0;
  let frontier = [{ position: start, line: /** @type {string[]} */ ([]) }];
  while (frontier.length && !best) {
    const following = [];
    for (const { position, line } of frontier) {
      if (visited.size > POSITIONS_TO_TRY) return found;
      for (const way of waysFrom(rules, position)) {
        const { after } = way;
        const longer = [...line, ...way.entries];
        const worth = worthOf(rules, way, mostPlaced);
        if (worth > best) [best, found.toGain] = [worth, longer];
        else if (!after || awaitsFace(after.piles)) found.toUnseen ??= longer;
        else if (visited.size < visited.add(keyOf(rules, after)).size) {
          following.push({ position: after, line: longer });
          if (rules.placed(after.piles) > placed) found.toRegain ??= longer;
        }
      }
    }
    frontier = following;
  }
  return { ...found, sawEverything: true };
}

/** Takes from one pile until that gains something, which is often far beyond a search's reach. @param {Rules} rules @param {Step} step @param {string} pile */
function dig(rules, { position: start, mostPlaced }, pile) {
  const entries = [];
  /** @type {Position | null} */
  let position = start;
  while (position && !awaitsFace(position.piles)) {
    /** @type {Position} */
    const before = position;
    const moves = rules.legal(before).flatMap((entry) => movesOf(entry).slice(0, 1));
    const own = moves.filter(({ from }) => from === pile);
    const gain = own.find(({ entry }) =>
      worthOf(rules, { entries: [entry], before, after: rules.apply(before, entry) }, mostPlaced),
    );
    if (gain) return [...entries, gain.entry];
    const move = own.find(({ to }) => before.piles[to].length) ?? own.at(-1);
    if (!move) break;
    entries.push(move.entry);
    position = rules.apply(before, move.entry);
  }
  return null;
}

/**
 * Steps that gain nothing yet, the most promising first. None leads to where the game has been, so they run out.
 * @param {Rules} rules @param {Step} step
 */
function quietWays(rules, step) {
  const been = new Set();
  for (let at = /** @type {Step | null} */ (step); at; at = at.past) been.add(keyOf(rules, at.position));
  /** @type {Record<"inSuit" | "building" | "parking" | "filling", string[][]>} */
  const ways = { inSuit: [], building: [], parking: [], filling: [] };
  for (const { entries, before, after } of waysFrom(rules, step.position)) {
    const [move] = movesOf(entries[entries.length - 1]);
    if (!move || !after || been.has(keyOf(rules, after))) continue;
    if (rules.placed(after.piles) < rules.placed(before.piles)) continue;
    const { entry, from, count, to } = move;
    const isOntoCard = before.piles[to].length > 0;
    if (!isPair(entry) && joinsSuit(before.piles, move)) ways.inSuit.push(entries);
    else if (!rules.legal(after).includes(writeMove(to, count, from))) {
      ways[isOntoCard ? "building" : "parking"].push(entries);
    } else if (!isOntoCard && after.piles[from].length) ways.filling.push(entries);
  }
  return ways;
}

/** The plays toward turning or placing a card, or toward new cards; none if nothing helps. @param {Rules} rules @param {Step} step */
export function wayForward(rules, step) {
  const { toGain, toRegain, toUnseen, sawEverything } = lookAhead(rules, step);
  const near = toGain ?? toRegain;
  if (near || (sawEverything && !toUnseen)) return near ?? [];
  const digs = sawEverything ? [] : Object.keys(step.position.piles).map((pile) => dig(rules, step, pile));
  const [shortestDig] = digs.filter((line) => line !== null).sort((a, b) => a.length - b.length);
  if (shortestDig) return shortestDig;
  const { inSuit, building, parking, filling } = quietWays(rules, step);
  // A stock may deal only onto full columns, and many empty ones are more than the search can fill.
  const waitsToDeal = step.position.piles.s?.length > 0;
  return inSuit[0] ?? building[0] ?? parking[0] ?? toUnseen ?? (waitsToDeal ? filling[0] : undefined) ?? [];
}
