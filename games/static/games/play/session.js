/**
 * A player's side of the socket: what the server has confirmed, and the entries that wait.
 *
 * Every message repeats all that waits. The server skips what it already has, so a lost message or a
 * lost reply heals at the next one. What waits is also kept on the device, for whichever page comes next.
 */
/** @import { Attempt, Memory, Rules, View } from "../types.js" */
/** @import { Step } from "../memory.js" */
/** @import { State } from "../predict.js" */
/** @import { Unsent } from "../../site/unsent.js" */
import { Connection } from "../../site/connection.js";
import { gettext } from "../../site/text.js";
import { THIS_PAGE, unsent, whyTooLate, withStoredHints, withoutHints } from "../../site/unsent.js";
import { learn, recall } from "../memory.js";
import { HINT_COST, predict } from "../predict.js";

const RESEND_AFTER = 1500;
const RESENDS_BEFORE_RECONNECTING = 3;
const PASSING_TROUBLES = ["try_again", "rate_limited"];
const SIGNED_OUT = ["unauthorized", "forbidden", "csrf"];

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(reply: Attempt) => void} hinted
 * @property {(detail: string) => void} refused
 * @property {(connected: boolean) => void} connected
 *
 * @typedef {Pick<Session, "attempt" | "waiting" | "view" | "step" | "isOpen" | "play"> & Partial<Pick<Session, "isCutOff" | "hasStandIn" | "log" | "tooLate">>} Seat
 * Whatever keeps a game's log.
 */

/** Of the lines that other pages have left, the one that leads furthest on from here. @param {Attempt} attempt */
export async function leftFor({ id, seq }) {
  /** @param {Unsent} line */
  const ahead = ({ attempt, after, moves }) => (attempt === id && after <= seq ? after + moves.length - seq : 0);
  /** @type {Unsent[]} */
  const lines = await unsent.all();
  return lines.filter((line) => ahead(line) > 0).sort((a, b) => ahead(b) - ahead(a))[0];
}

export class Session {
  /** @type {string[]} */ waiting = [];
  isCutOff = false;
  /** Whether the device works out what only the server would know. */
  hasStandIn = false;
  /** What it has worked out for entries that wait, by `seq`. @type {Map<number, State>} */
  #foreseen = new Map();
  /** Why entries were thrown away, until others are confirmed. */
  tooLate = "";
  /** @type {State} */ #confirmed;
  /** @type {State} */ #predicted;
  // Replies to messages from before a refusal say nothing about what waits now.
  #round = 0;
  #timer = 0;
  #resends = 0;
  #connected = false;
  /** Entries from before a reload that the page's view may already hold. The server checks that it does. @type {string[]} */
  #unsure = [];
  /** @type {string} */ #key = THIS_PAGE;
  #connection;

  /**
   * @param {Rules} rules @param {Attempt} attempt @param {{ memory?: Memory, log?: string[] }} past
   * @param {Listener} listener @param {Unsent} [left] From `leftFor`.
   */
  constructor(rules, attempt, { memory, log }, listener, left) {
    this.rules = rules;
    this.attempt = attempt;
    this.listener = listener;
    /** The confirmed entries of a game whose seed is known, until another tab plays. */
    this.log = log;
    this.#confirmed = this.#predicted = { view: attempt, step: recall(rules, memory, attempt) };
    if (left) {
      this.#unsure = left.moves.slice(0, attempt.seq - left.after);
      this.waiting = left.moves.slice(this.#unsure.length);
      this.#repredict();
      // Its page may still be open, and have added to it.
      unsent.update(left.key, (now) => (now?.at === left.at ? undefined : now));
    } else if ("hint" in attempt) queueMicrotask(() => listener.hinted(attempt));
    this.#connection = new Connection(`/ws/v1/attempts/${attempt.id}`, {
      message: (frame) => this.#receive(frame),
      state: (connected) => this.#lineIs(connected),
    });
  }

  /** @returns {View} */
  get view() {
    return this.#predicted.view;
  }

  /** What the player knows of the position in `view`. */
  get step() {
    return this.#predicted.step;
  }

  /** False while an entry waits whose outcome only the server knows, such as a shuffle. */
  get isOpen() {
    return this.view.seq === this.attempt.seq + this.waiting.length;
  }

  /** @param {string[]} entries @returns {View[]} The view after each, as far as it can be predicted. */
  play(...entries) {
    this.waiting.push(...entries);
    const views = this.#repredict().slice(-entries.length);
    this.#send();
    return views;
  }

  /** @param {State} state After all that waits. */
  foresee(state) {
    this.#foreseen.set(state.view.seq, state);
    this.#repredict();
    this.listener.changed();
  }

  /** Null where only the server knows. @param {string[]} entries The next after the confirmed ones. */
  #statesAfter(entries) {
    /** @type {State | null} */
    let state = this.#confirmed;
    const first = state.view.seq + 1;
    return entries.map(
      (entry, index) => (state = this.#foreseen.get(first + index) ?? (state && predict(this.rules, state, entry))),
    );
  }

  #repredict() {
    const states = this.#statesAfter(this.waiting).filter((state) => state !== null);
    this.#predicted = states.at(-1) ?? this.#confirmed;
    this.#keep();
    return states.map(({ view }) => view);
  }

  #keep() {
    const { after, moves } = this.#message();
    const { id, player, ranked } = this.attempt;
    const line = { attempt: id, player: player?.id, ranked, after, moves: withoutHints(moves), at: Date.now() };
    unsent.put(this.#key, line.moves.length ? { key: this.#key, ...line } : undefined);
  }

  /** @param {boolean} connected */
  #lineIs(connected) {
    const isNews = connected === this.isCutOff;
    this.#connected = connected;
    this.isCutOff = !connected;
    this.#resends = 0;
    this.#stopTimer();
    this.listener.connected(connected);
    if (!connected && this.waiting.includes("hint")) {
      this.#replace(withoutHints(this.waiting));
      this.listener.refused(gettext("A hint must wait for the connection."));
    }
    if (isNews || !connected) this.listener.changed();
    this.#send();
  }

  /** @param {string[]} waiting */
  #replace(waiting) {
    this.#round += 1;
    this.waiting = waiting;
    this.#foreseen.clear();
    this.#repredict();
  }

  #message() {
    return { after: this.attempt.seq - this.#unsure.length, moves: [...this.#unsure, ...this.waiting] };
  }

  #send() {
    if (!this.waiting.length || !this.#connected) return;
    this.#connection.send({ ...this.#message(), id: `${this.#round}:${this.attempt.seq + this.waiting.length}` });
    this.#awaitReply();
  }

  /** Only a reply stops the timer, so that a fast player notices a dead line too. */
  #awaitReply() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      if (++this.#resends < RESENDS_BEFORE_RECONNECTING) this.#send();
      else this.#connection.reopen();
    }, RESEND_AFTER);
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {any} frame */
  #receive(frame) {
    const [round, end] = String(frame.reply_to).split(":").map(Number);
    const isCurrent = round === this.#round;
    this.#resends = 0;
    if (frame.code === "out_of_date" && isCurrent) {
      this.#reconcile(frame.attempt);
    } else if (frame.type === "error" && isCurrent) {
      this.listener.refused(frame.detail);
      if (SIGNED_OUT.includes(frame.code)) this.#key += "+"; // The line stays on the device until its player is back.
      if (!PASSING_TROUBLES.includes(frame.code)) this.#startOver(frame.attempt);
    } else if (isCurrent && frame.seq === end) {
      this.#confirm(frame);
    } else if (this.isOpen && frame.seq === this.view.seq + 1 && frame.moves === this.view.moves + HINT_COST) {
      this.play("hint"); // The log has one whose reply was lost. To repeat it is free.
    } else if (frame.type === "attempt" && frame.piles && frame.seq > this.attempt.seq) {
      // Another tab has played. While entries wait, the reply to the last of them says how they fared.
      const isLastReply = isCurrent && end === this.attempt.seq + this.waiting.length;
      if (isLastReply || !this.waiting.length) this.#startOver(frame);
    }
  }

  /** The log holds something else where the waiting entries would go. @param {Attempt} attempt */
  async #reconcile(attempt) {
    const line = this.#message();
    const moves = await withStoredHints(attempt, line).catch(() => undefined);
    // If the log did not come, or more has been played, the next reply leads here again.
    if (moves === undefined || JSON.stringify(line) !== JSON.stringify(this.#message())) return;
    if (moves) {
      this.#unsure = moves.splice(0, this.#unsure.length);
      this.#replace(moves);
      this.#send();
    } else {
      this.tooLate = whyTooLate(attempt);
      this.listener.refused(this.tooLate);
      this.#startOver(attempt);
    }
  }

  /** @param {Attempt} reply */
  #confirm(reply) {
    if (reply.seq <= this.attempt.seq) return;
    this.tooLate = "";
    const entries = this.waiting.splice(0, reply.seq - this.attempt.seq);
    const state = this.#statesAfter(entries).at(-1);
    this.log?.push(...entries);
    this.#stopTimer();
    if (this.waiting.length) this.#awaitReply();
    this.#adopt(reply, state?.step ?? null);
    if ("hint" in reply && !this.waiting.length) this.listener.hinted(reply);
  }

  /** @param {Attempt | undefined} attempt */
  #startOver(attempt) {
    this.#round += 1;
    this.waiting = [];
    this.#foreseen.clear();
    this.#stopTimer();
    const latest = attempt?.piles ? attempt : this.attempt;
    this.#adopt(latest, latest.seq === this.attempt.seq ? this.#confirmed.step : null);
  }

  /** @param {Attempt} attempt @param {Step | null} step */
  #adopt(attempt, step) {
    this.attempt = attempt;
    if (this.log?.length !== attempt.seq) this.log = undefined;
    this.#unsure = [];
    this.#confirmed = { view: attempt, step: learn(this.rules, step, attempt) };
    this.#repredict();
    this.listener.changed();
  }
}
