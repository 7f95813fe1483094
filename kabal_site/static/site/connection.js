/** A WebSocket that comes back by itself. */

const LONGEST_WAIT = 8000;
const HANDSHAKE_PATIENCE = 8000;

export class Connection {
  /** @type {WebSocket | null} */ #socket = null;
  #failures = 0;
  #timer = 0;
  #closing = new AbortController();

  /**
   * @param {string | (() => string)} path A function is asked at each connection.
   * @param {{ message: (frame: any) => void, state?: (connected: boolean) => void }} listener
   * @param {{ rests?: boolean }} options One that `rests` is closed while the tab is hidden.
   */
  constructor(path, listener, { rests = false } = {}) {
    this.path = path;
    this.rests = rests;
    this.listener = listener;
    const { signal } = this.#closing;
    addEventListener("offline", () => this.reopen(), { signal });
    addEventListener("online", () => this.#open(), { signal });
    // A phone that has slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => (document.hidden && !rests) || this.#open(), { signal });
    this.#open();
  }

  /** Dropped while there is no connection: the caller sends again when there is. @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives the socket up as lost. The wait is random, so that a restarted server is not met by everyone at once. */
  reopen() {
    this.#drop();
    this.listener.state?.(false);
    const ceiling = Math.min(LONGEST_WAIT, 400 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#open(), ceiling * (0.25 + 0.75 * Math.random()));
  }

  close() {
    this.#drop();
    this.#closing.abort();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #open() {
    this.#drop();
    if (this.rests && document.hidden) return;
    const path = typeof this.path === "string" ? this.path : this.path();
    const socket = (this.#socket = new WebSocket(
      `${location.protocol.replace("http", "ws")}//${location.host}${path}`,
    ));
    this.#timer = setTimeout(() => this.reopen(), HANDSHAKE_PATIENCE);
    socket.onopen = () => {
      clearTimeout(this.#timer);
      this.listener.state?.(true);
    };
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.listener.message(JSON.parse(event.data));
    };
    socket.onclose = () => this.reopen();
  }
}
