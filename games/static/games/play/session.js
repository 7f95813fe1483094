/**
 * A player's side of the socket: what the server has confirmed, and the entries that wait.
 *
 * Every message repeats all that waits. The server skips what it already has, so a lost message or a
 * lost reply heals at the next one.
 */
/** @import { Attempt, Memory, Rules, View } from "../types.js" */
/** @import { Step } from "../memory.js" */
/** @import { State } from "../predict.js" */
import { Connection } from "../../site/connection.js";
import { kept } from "../../site/storage.js";
import { learn, recall } from "../memory.js";
import { predict } from "../predict.js";

const RESEND_AFTER = 1500;
const RESENDS_BEFORE_RECONNECTING = 3;
const PASSING_TROUBLES = ["try_again", "rate_limited"];

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(reply: Attempt) => void} hinted
 * @property {(detail: string) => void} refused
 * @property {(connected: boolean) => void} connected
 *
 * @typedef {Pick<Session, "attempt" | "waiting" | "view" | "step" | "isOpen" | "play">} Seat Whatever keeps a game's log.
 */

export class Session {
  /** @type {string[]} */ waiting = [];
  /** @type {State} */ #confirmed;
  /** @type {State} */ #predicted;
  // Replies to messages from before a refusal say nothing about what waits now.
  #round = 0;
  #timer = 0;
  #resends = 0;
  #connected = false;
  /** Entries from before a reload that the page's view may already hold. The server checks that it does. @type {string[]} */
  #unsure = [];
  #store;
  #connection;

  /** @param {Rules} rules @param {Attempt} attempt @param {Memory | undefined} memory @param {Listener} listener */
  constructor(rules, attempt, memory, listener) {
    this.rules = rules;
    this.attempt = attempt;
    this.listener = listener;
    this.#confirmed = this.#predicted = { view: attempt, step: recall(rules, memory, attempt) };
    this.#store = kept(`waiting:${attempt.id}`, "sessionStorage");
    const left = this.#store.get();
    if (left?.after <= attempt.seq && left.after + left.moves.length > attempt.seq) {
      this.#unsure = left.moves.slice(0, attempt.seq - left.after);
      this.waiting = left.moves.slice(this.#unsure.length);
    }
    this.#repredict();
    this.#connection = new Connection(`/ws/v1/attempts/${attempt.id}`, {
      message: (frame) => this.#receive(frame),
      state: (connected) => {
        this.#connected = connected;
        this.#resends = 0;
        this.#stopTimer();
        listener.connected(connected);
        this.#send();
      },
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

  #repredict() {
    const views = [];
    this.#predicted = this.#confirmed;
    for (const entry of this.waiting) {
      const next = predict(this.rules, this.#predicted, entry);
      if (!next) break;
      this.#predicted = next;
      views.push(next.view);
    }
    this.#store.set(this.waiting.length ? this.#message() : null);
    return views;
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
    if (frame.type === "error" && isCurrent) {
      this.listener.refused(frame.detail);
      if (!PASSING_TROUBLES.includes(frame.code)) this.#startOver(frame.attempt);
    } else if (isCurrent && frame.seq === end) {
      this.#confirm(frame);
    } else if (frame.type === "attempt" && frame.piles && frame.seq > this.attempt.seq) {
      // Another tab has played. While entries wait, the reply to the last of them says how they fared.
      const isLastReply = isCurrent && end === this.attempt.seq + this.waiting.length;
      if (isLastReply || !this.waiting.length) this.#startOver(frame);
    }
  }

  /** @param {Attempt} reply */
  #confirm(reply) {
    if (reply.seq <= this.attempt.seq) return;
    /** @type {State | null} */
    let state = this.#confirmed;
    for (const entry of this.waiting.splice(0, reply.seq - this.attempt.seq)) {
      state &&= predict(this.rules, state, entry);
    }
    this.#stopTimer();
    if (this.waiting.length) this.#awaitReply();
    this.#adopt(reply, state?.step ?? null);
    if ("hint" in reply && !this.waiting.length) this.listener.hinted(reply);
  }

  /** @param {Attempt} attempt */
  #startOver(attempt) {
    this.#round += 1;
    this.waiting = [];
    this.#stopTimer();
    const latest = attempt.piles ? attempt : this.attempt;
    this.#adopt(latest, latest.seq === this.attempt.seq ? this.#confirmed.step : null);
  }

  /** @param {Attempt} attempt @param {Step | null} step */
  #adopt(attempt, step) {
    this.attempt = attempt;
    this.#unsure = [];
    this.#confirmed = { view: attempt, step: learn(this.rules, step, attempt) };
    this.#repredict();
    this.listener.changed();
  }
}
