/** What a game's page shows to player and watcher alike: the table, the figures, the clock and messages. */
/** @import { Attempt, Game, Progress, View } from "../types.js" */
import { byId, clock } from "../../site/page.js";
import { Table } from "../table/table.js";
import { changeInWords } from "../words.js";
import { sound } from "./sound.js";

/** @param {View} before @param {View} after */
const hasMoved = (before, after) =>
  before.redeals !== after.redeals ||
  Object.entries(after.piles).some(([name, cards]) => cards.length !== before.piles[name].length);

// A message that came with a move, and not before it, is about that move.
const SAME_MOMENT = 300;

export class Screen {
  /** @type {Table | null} */ #table = null;
  /** @type {View | null} */ #shown = null;
  #clockTimer = 0;
  #toastTimer = 0;
  #toldAt = Infinity;

  /** @param {Game} game @param {number} skew How far the server's clock is ahead of ours. */
  constructor(game, skew = 0) {
    this.game = game;
    this.skew = skew;
    for (const word of document.querySelectorAll("[data-explanation]")) {
      word.addEventListener("click", () => this.tell(word.getAttribute("data-explanation") ?? ""));
    }
  }

  get table() {
    return (this.#table ??= new Table(byId("board"), this.game));
  }

  /** @param {View | Progress} view @param {"move" | "deal" | "none"} motion */
  show(view, motion = "move") {
    for (const name of /** @type {const} */ (["placed", "hidden", "moves", "redeals"])) {
      for (const element of document.querySelectorAll(`[data-figure=${name}]`)) element.textContent = `${view[name]}`;
    }
    const page = byId("game");
    page.dataset.status = view.status;
    page.dataset.clean = `${view.clean}`;
    page.classList.toggle("veiled", !("piles" in view));
    document.getElementById("progress")?.setAttribute("value", `${view.placed}`);
    if (!("piles" in view)) return;
    this.table.draw(view, this.#shown || motion === "deal" ? motion : "none");
    const change = this.#shown && changeInWords(this.game, this.#shown, view);
    if (change) this.say(change);
    if (this.#shown && hasMoved(this.#shown, view)) {
      sound(view.placed > this.#shown.placed ? "place" : "move");
      if (performance.now() - this.#toldAt > SAME_MOMENT) byId("toast").hidden = true; // It makes way for an offer.
    }
    this.#shown = view;
  }

  /** Counts from the server's start, so hiding the tab stops nothing. @param {Attempt} attempt */
  elapsed(attempt) {
    const now = attempt.paused_at ? Date.parse(attempt.paused_at) : Date.now() + this.skew;
    return Math.max(0, now - Date.parse(attempt.started_at) - attempt.paused_milliseconds);
  }

  /** @param {Attempt} attempt */
  runClock(attempt) {
    const elapsed = this.elapsed(attempt);
    this.setClock(elapsed);
    if (attempt.paused_at) return;
    this.#clockTimer = setTimeout(() => this.runClock(attempt), 1000 - (elapsed % 1000));
  }

  /** @param {number} milliseconds */
  setClock(milliseconds) {
    clearTimeout(this.#clockTimer);
    byId("clock").textContent = clock(milliseconds);
  }

  /** A new line each time, since a screen reader stays silent when a text is set to what it was. @param {string} text */
  say(text) {
    const log = byId("announcements");
    log.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (log.childElementCount > 6) log.firstElementChild?.remove();
  }

  /** Says it, and shows it for as long as it takes to read. @param {string} text */
  tell(text) {
    this.say(text);
    const toast = Object.assign(byId("toast"), { textContent: text, hidden: false });
    this.#toldAt = performance.now();
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), 2000 + text.length * 45);
  }

  /** @param {boolean} connected */
  showConnection(connected) {
    const banner = byId("offline");
    if (!connected && banner.hidden) this.say(banner.textContent.trim());
    banner.hidden = connected;
  }
}
