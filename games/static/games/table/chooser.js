/** Turns taps into moves, whether they come from a finger, a mouse or a key. It looks moves up; it never judges one. */
/** @import { Move, Spot } from "../types.js" */
/** @import { Table } from "./table.js" */
import { gettext } from "../../site/text.js";
import { isFaceDown, isPair, movesOf, showsFace } from "../notation.js";
import { capitalised, cardName } from "../words.js";
import { shake } from "./motion.js";

/**
 * @typedef {object} Hands
 * @property {(entry: string) => void} play
 * @property {(text: string) => void} say For a screen reader.
 * @property {(text: string) => void} refuse For everyone.
 */

const POINTS_FOR = 3000;

/** @param {Move} move @param {Spot} spot */
const otherEnd = (move, spot) => (move.from === spot.pile ? move.to : move.from);

export class Chooser {
  #obstacleTimer = 0;
  /** @type {string[]} */ #entries = [];
  /** @type {Move[]} */ #legal = [];
  /** @type {{ spot: Spot, card: string | undefined } | null} */ #chosen = null;
  enabled = true;

  /** @param {Table} table @param {Hands} hands */
  constructor(table, hands) {
    this.table = table;
    this.hands = hands;
  }

  /** A choice outlives a redraw, since the server's reply may come between two taps. @param {string[]} legal */
  offer(legal) {
    this.#entries = legal;
    this.#legal = legal.flatMap(movesOf);
    const chosen = this.#chosen;
    this.choose(
      chosen && this.cardAt(chosen.spot) === chosen.card && this.movesAt(chosen.spot).length ? chosen.spot : null,
    );
  }

  get moves() {
    return this.#legal;
  }

  /** @param {Spot} spot @returns {string | undefined} */
  cardAt({ pile, index }) {
    return this.table.piles[pile][index];
  }

  /** A card's moves, or the moves into a gap. @param {Spot} spot */
  movesAt({ pile, index }) {
    const { length } = this.table.piles[pile];
    const { fetches, placeFirst } = this.table.game;
    if (!length) return fetches || placeFirst ? this.#legal.filter((move) => move.to === pile) : [];
    return this.#legal.filter((move) => move.from === pile && move.count === length - index);
  }

  /** Whether this is an empty pile that, once chosen, waits to be told its card. @param {Spot} spot */
  #isPlace({ pile }) {
    return Boolean(this.table.game.placeFirst) && !this.table.piles[pile].length;
  }

  /** @param {Spot | null} spot */
  choose(spot) {
    this.#chosen = spot && { spot, card: this.cardAt(spot) };
    this.table.light("chosen", spot ? [spot] : []);
    this.table.light("offered", spot ? this.#otherEnds(spot).map((pile) => this.table.topOf(pile)) : []);
  }

  /** The moves that would answer the choice, each with the pile that is lit for it. */
  offered() {
    const spot = this.#chosen?.spot;
    return spot ? this.movesAt(spot).map((move) => ({ move, pile: otherEnd(move, spot) })) : [];
  }

  /** @param {Spot} spot */
  #otherEnds(spot) {
    return [...new Set(this.movesAt(spot).map((move) => otherEnd(move, spot)))];
  }

  /** @param {Spot | null} spot */
  point(spot) {
    const partners = spot && this.enabled ? (this.table.game.partners?.(this.table.piles, spot.pile) ?? []) : [];
    this.table.light(
      "partner",
      partners.map((pile) => this.table.topOf(pile)),
    );
  }

  /** The move of the card at `spot` that a drop or tap on `pile` means. @param {Spot} spot @param {string} pile */
  moveTo(spot, pile) {
    const aimedAt = (pile !== spot.pile && this.table.game.standsFor?.(pile, spot.pile)) || [pile];
    const moves = this.movesAt(spot);
    const ends = moves.map((move) => otherEnd(move, spot));
    return moves[ends.indexOf(pile)] ?? moves.find((_, n) => aimedAt.includes(ends[n]));
  }

  /** The words that a tap here may play. A pile that has any acts as a button. @param {Spot | null} spot */
  wordsAt(spot) {
    if (!spot || showsFace(this.table.piles[spot.pile].at(-1))) return [];
    return Object.entries(this.table.game.actions ?? {}).flatMap(([word, { pile }]) =>
      pile === spot.pile ? word : [],
    );
  }

  /** @param {Spot} spot */
  canAct(spot) {
    if (this.#isPlace(spot)) return false;
    const isButton = spot.index === this.table.piles[spot.pile].length - 1;
    return (
      this.movesAt(spot).length > 0 || (isButton && this.wordsAt(spot).some((word) => this.#entries.includes(word)))
    );
  }

  /** Plays the first of these words that is legal, or says why the first is not. @param {string[]} words */
  act(words) {
    const entry = words.find((word) => this.#entries.includes(word));
    const action = this.enabled ? this.table.game.actions?.[words[0]] : undefined;
    if (entry) this.play({ entry });
    else if (action) this.hands.refuse(action.refusal(this.table.position));
    else this.hands.say(gettext("That is not possible now."));
    if (!entry) this.#showObstacles(action?.obstacles?.(this.table.piles) ?? []);
  }

  /** @param {string[]} piles */
  #showObstacles(piles) {
    this.table.light(
      "mistaken",
      piles.map((pile) => this.table.topOf(pile)),
    );
    clearTimeout(this.#obstacleTimer);
    if (piles.length) this.#obstacleTimer = setTimeout(() => this.#showObstacles([]), POINTS_FOR);
  }

  /** @param {{ entry: string }} move */
  play({ entry }) {
    this.choose(null);
    this.point(null);
    this.#showObstacles([]);
    this.hands.play(entry);
  }

  /** @param {Spot} spot @param {string} pile */
  refuseAt(spot, pile) {
    const card = cardName(this.cardAt(spot) ?? "");
    const refusal = capitalised(gettext("{card} cannot go there.", { card }));
    this.hands.refuse(`${refusal} ${this.table.game.ruleAt(this.table.piles, pile, spot)}`);
  }

  /** A card's way up. Where cards are not sent up by hand, its only move or its obvious one. @param {Spot} spot */
  quickMove(spot) {
    const { wayUp, onTap } = this.table.game;
    const moves = this.#isPlace(spot) ? [] : this.movesAt(spot);
    if (wayUp) return wayUp(moves);
    return moves.length > 1 ? onTap(moves, this.table.piles) : moves.at(0);
  }

  /** What a right-click does. @param {Spot | null} spot */
  send(spot) {
    const move = spot && this.quickMove(spot);
    this.choose(null);
    if (move) this.play(move);
    else if (spot && this.table.game.wayUp && showsFace(this.cardAt(spot))) this.refuseToSend(spot);
    else this.tap(spot, true);
  }

  /** @param {Spot} spot */
  refuseToSend(spot) {
    const card = cardName(this.cardAt(spot) ?? "");
    if (this.table.game.wayUp) this.hands.refuse(capitalised(gettext("{card} cannot go up now.", { card })));
    else if (this.movesAt(spot).length) this.hands.refuse(capitalised(gettext("{card} has several moves.", { card })));
    else this.#explain(spot);
  }

  /** A `doubtful` tap may be a slip, and only chooses. @param {Spot | null} spot @returns {boolean} Whether it moved a card by hand. */
  tap(spot, doubtful = false) {
    if (!this.enabled) return false;
    const chosen = this.#chosen?.spot;
    this.choose(null);
    if (!spot) return false;
    if (this.wordsAt(spot).length) {
      this.act(this.wordsAt(spot));
      return false;
    }
    const before = this.table.piles;
    if (chosen && this.#secondTap(chosen, spot)) return this.table.piles !== before;
    const isPlace = this.#isPlace(spot);
    const moves = isPlace && chosen && this.cardAt(chosen) ? [] : this.movesAt(spot);
    // With a choice open, a tap may be a miss at one of its piles. A pair has no such piles, only partners.
    const isAiming = chosen && !this.movesAt(chosen).some((move) => isPair(move.entry));
    const obvious =
      moves.length && !isAiming && !doubtful && !isPlace && this.table.game.onTap(moves, this.table.piles);
    if (obvious) {
      this.play(obvious);
      return true;
    }
    if (moves.length) {
      this.choose(spot);
      const choices = this.#otherEnds(spot).map(this.table.game.nameOf).join(", ");
      this.hands.say(gettext("Choose: {choices}.", { choices }));
    } else if (chosen && this.cardAt(chosen) && chosen.pile !== spot.pile) {
      this.refuseAt(chosen, spot.pile);
    } else {
      this.#explain(spot);
    }
    return false;
  }

  /** @param {Spot} chosen @param {Spot} spot @returns {boolean} Whether the tap was an answer to the choice. */
  #secondTap(chosen, spot) {
    if (this.#isPlace(chosen) && this.cardAt(spot)) {
      const move = this.moveTo(spot, chosen.pile);
      if (move) this.play(move);
      else this.refuseAt(spot, chosen.pile);
      return true;
    }
    const moves = this.movesAt(chosen);
    const again = chosen.pile === spot.pile && chosen.index === spot.index;
    const preferred = moves.length === 1 && !isPair(moves[0].entry) ? moves[0] : this.table.game.wayUp?.(moves);
    const move = again ? preferred : this.moveTo(chosen, spot.pile);
    if (move) this.play(move);
    else if (again) this.hands.say(gettext("Nothing is chosen."));
    return again || Boolean(move);
  }

  /** @param {Spot} spot */
  #explain(spot) {
    const card = this.cardAt(spot);
    shake(this.table.cardsFrom(spot));
    const reason = showsFace(card) && this.table.game.whyStill?.(this.table.piles, spot);
    if (reason) this.hands.refuse(capitalised(reason));
    else if (card && isFaceDown(card)) this.hands.say(gettext("A face-down card cannot move."));
    else if (card) this.hands.say(capitalised(gettext("{card} has nowhere to go.", { card: cardName(card) })));
    else if (!this.table.piles[spot.pile].length)
      this.hands.refuse(this.table.game.ruleAt(this.table.piles, spot.pile));
  }
}
