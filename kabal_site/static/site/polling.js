/**
 * Stands in for a socket, and gives its listener the same frames. One request runs at a time, so they come in order.
 * It asks less often while nothing changes, and not at all while the tab is hidden.
 */
/** @import { Listener } from "./connection.js" */
import { request } from "./api.js";
import { gettext } from "./text.js";

/** By what is asked for: the type of its frames, and the pauses after news and after a long time with none. */
const KINDS = [
  { path: /^\/api\/v1\/attempts\//, type: "attempt", shortest: 1000, longest: 5000 },
  { path: /^\/api\/v1\/races\//, type: "race", shortest: 1000, longest: 2000 },
  { path: /^\/api\/v1\/matches\//, type: "match", shortest: 1000, longest: 2000 },
  { path: /^\/api\/v1\/tournaments\//, type: "tournament", shortest: 1000, longest: 2000 },
  { path: /^\/api\/calls/, type: "calls", shortest: 2000, longest: 3000 },
  { path: /^\/api\/tournaments\//, type: "table", shortest: 1000, longest: 2000 },
  { path: /^\/api\/page\//, type: "parts", shortest: 5000, longest: 15_000 },
];
const SLOWING = 1.25;
/** The least pause, for each that polls on the page: a dozen boards ask no more often than three. */
const SHARE = 350;
/** A player hears of their own moves in the replies, and a game that is over has little news. */
const SELDOM = 15_000;
const PATIENCE = 15_000;
const LONGEST_WAIT = 8000;

/** @type {Set<Polling>} */ const running = new Set();

export class Polling {
  #connected = false;
  #failures = 0;
  #timer = 0;
  #pause = 0;
  #plays = false;
  /** @type {any} */ #latest = null;
  /** @type {{ stop: AbortController, message: object | null } | null} */ #current = null;
  /** Each message repeats all that waits, so only the newest needs its turn. @type {object | null} */ #next = null;

  /** @param {() => string} path @param {Listener} listener */
  constructor(path, listener) {
    this.path = path;
    this.listener = listener;
    this.kind = KINDS.find((kind) => kind.path.test(path())) ?? KINDS[0];
    running.add(this);
    this.wake();
  }

  /** @param {object} message */
  send(message) {
    if (!this.#connected) return;
    this.#plays = true;
    this.#next = JSON.stringify(message) === JSON.stringify(this.#current?.message) ? null : message;
    this.wake();
  }

  /** Asks at once, unless a move is on its way. */
  wake() {
    if (!this.#current?.message) this.#ask();
  }

  reopen() {
    this.#stop();
    this.#connected = false;
    this.#next = null;
    const ceiling = Math.min(LONGEST_WAIT, 1000 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#ask(), ceiling * (0.5 + 0.5 * Math.random()));
    this.listener.state?.(false);
  }

  close() {
    this.#stop();
    this.#connected = false;
    running.delete(this);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#current?.stop.abort();
    this.#current = null;
  }

  async #ask() {
    this.#stop();
    const message = this.#next;
    // Moves that wait must get through, also from a hidden tab.
    if (document.hidden && !message && (this.#connected || !this.#plays)) return;
    const current = (this.#current = { stop: new AbortController(), message });
    this.#next = null;
    this.#timer = setTimeout(() => this.reopen(), PATIENCE);
    const reply = await this.#fetch(message, current.stop.signal).catch(() => null);
    if (current !== this.#current) return;
    // Without a code, it is a proxy that speaks.
    if (!reply || !(reply.ok || (message && reply.body?.code))) return this.reopen();
    this.#stop();
    this.#failures = 0;
    const frame = this.#frame(reply, message);
    this.#timer = setTimeout(() => this.#ask(), this.#next ? 0 : this.#nextPause(Boolean(frame)));
    if (!this.#connected) {
      this.#connected = true;
      this.listener.state?.(true);
    }
    if (frame) this.listener.message(frame);
  }

  /** @param {any} message @param {AbortSignal} signal */
  async #fetch(message, signal) {
    const response = await (message
      ? request("POST", `${this.path().replace("/api/v1", "")}/moves`, { after: message.after, moves: message.moves })
      : fetch(this.path(), { signal, cache: "no-store" }));
    return { ok: response.ok, body: await response.json() };
  }

  /** What a socket would have sent, if anything. @param {{ ok: boolean, body: any }} reply @param {any} message */
  #frame({ ok, body }, message) {
    if (!ok) {
      if (body.code === "unauthorized") body.detail = gettext("You have been signed out.");
      // A busy site has refused nothing: the caller sends again.
      return body.code === "busy" ? null : { attempt: this.#latest, ...body, type: "error", reply_to: message.id };
    }
    const isNews = JSON.stringify(body) !== JSON.stringify(this.#latest);
    this.#latest = body;
    if (message) return { type: this.kind.type, ...body, reply_to: message.id };
    return isNews ? { type: this.kind.type, ...body } : null;
  }

  /** @param {boolean} hadNews */
  #nextPause(hadNews) {
    const { shortest, longest } = this.kind;
    this.#pause = hadNews ? shortest : Math.min(longest, this.#pause * SLOWING);
    const isQuiet = this.#plays || ["won", "lost"].includes(this.#latest?.status);
    return Math.max(isQuiet ? SELDOM : this.#pause, SHARE * running.size);
  }
}
