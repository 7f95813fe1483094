/** A WebSocket that comes back by itself. Where sockets fail and HTTP answers, `polling.js` stands in for it. */
/** @import { Polling } from "./polling.js" */

const LONGEST_WAIT = 8000;
const LONGEST_WAIT_WHILE_POLLING = 300_000;
const HANDSHAKE_PATIENCE = 8000;
const SLOW_HANDSHAKE = 1000;

/** @typedef {{ message: (frame: any) => void, state?: (connected: boolean) => void }} Listener */

/** Set while the page does without sockets, so that its next connection need not find that out. @type {typeof Polling | null} */
let StandIn = null;
let failedLoads = 0;

/** A browser remembers an import that has failed, so each new try has an address of its own. */
async function loadStandIn() {
  try {
    StandIn = (await import(`./polling.js${failedLoads ? `?${failedLoads}` : ""}`)).Polling;
  } catch {
    failedLoads++;
  }
}

export class Connection {
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Polling | null} */ #polling = null;
  #failures = 0;
  #timer = 0;
  #slowTimer = 0;
  // Moves on when a socket opens or is dropped, which outdates what was being found out about it.
  #turn = 0;
  #httpAnswered = false;
  #closing = new AbortController();

  /**
   * @param {string | (() => string)} path A function is asked at each connection.
   * @param {Listener} listener
   * @param {{ rests?: boolean }} options One that `rests` is closed while the tab is hidden.
   */
  constructor(path, listener, { rests = false } = {}) {
    this.path = typeof path === "string" ? () => path : path;
    this.rests = rests;
    this.listener = listener;
    const { signal } = this.#closing;
    const wake = () => {
      this.#httpAnswered = false;
      this.#polling?.wake();
      this.#open();
    };
    addEventListener("offline", () => this.reopen(), { signal });
    addEventListener("online", wake, { signal });
    // A phone that has slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => (document.hidden && !rests) || wake(), { signal });
    this.#open();
    this.#fallBack();
  }

  /** Dropped while there is no connection: the caller sends again when there is. @param {object} message */
  send(message) {
    if (this.#polling) this.#polling.send(message);
    else if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives the line up as lost. */
  reopen() {
    if (this.#polling) return this.#polling.reopen();
    this.#httpAnswered = false;
    this.#openLater();
    this.listener.state?.(false);
  }

  close() {
    this.#drop();
    this.#polling?.close();
    this.#polling = null;
    this.#closing.abort();
  }

  /** What a socket tells can be asked for at the same address under `/api`. */
  #httpPath = () => this.path().replace("/ws/", "/api/");

  #settle() {
    this.#turn++;
    clearTimeout(this.#timer);
    clearTimeout(this.#slowTimer);
  }

  #drop() {
    this.#settle();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** The wait is random, so that a restarted server is not met by everyone at once. */
  #openLater() {
    this.#drop();
    const [first, longest] = this.#polling ? [4000, LONGEST_WAIT_WHILE_POLLING] : [400, LONGEST_WAIT];
    const ceiling = Math.min(longest, first * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#open(), ceiling * (0.25 + 0.75 * Math.random()));
  }

  #open() {
    this.#drop();
    if (document.hidden && (this.rests || this.#polling)) return;
    const socket = (this.#socket = new WebSocket(
      `${location.protocol.replace("http", "ws")}//${location.host}${this.path()}`,
    ));
    this.#timer = setTimeout(() => this.#giveUp(), HANDSHAKE_PATIENCE);
    this.#slowTimer = setTimeout(() => this.#doubt(), SLOW_HANDSHAKE);
    socket.onclose = () => {
      clearTimeout(this.#slowTimer);
      this.#turn++;
      if (this.#polling) this.#openLater();
      else this.#doubt();
    };
    socket.onopen = () => {
      this.#settle();
      this.#polling?.close();
      this.#polling = StandIn = null;
      socket.onclose = () => this.reopen();
      this.#httpAnswered = false;
      this.listener.state?.(true);
    };
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.listener.message(JSON.parse(event.data));
    };
  }

  #giveUp() {
    if (this.#polling) this.#openLater();
    else this.reopen();
  }

  /**
   * For a handshake that has failed or hangs. Sockets get the blame only if that happens between two answers
   * by HTTP: the first may come from a site that has just come back.
   */
  async #doubt() {
    if (this.#polling) return;
    const turn = this.#turn;
    const isUp = await fetch(this.#httpPath(), { cache: "no-store" }).then(
      ({ ok, headers }) => ok && Boolean(headers.get("Content-Type")?.includes("json")),
      () => false,
    );
    if (isUp && this.#httpAnswered && turn === this.#turn) await loadStandIn();
    if (turn !== this.#turn) return;
    const hasFailed = this.#socket?.readyState === WebSocket.CLOSED;
    if (isUp && !this.#httpAnswered) {
      this.#httpAnswered = true;
      if (hasFailed) this.#open();
      else this.#slowTimer = setTimeout(() => this.#doubt(), SLOW_HANDSHAKE);
      return;
    }
    this.#httpAnswered = false;
    if (isUp) this.#fallBack();
    if (hasFailed) this.#giveUp();
  }

  #fallBack() {
    if (StandIn) this.#polling = new StandIn(this.#httpPath, this.listener);
  }
}
