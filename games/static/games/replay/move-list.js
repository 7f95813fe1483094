/** A replay's moves, down the side or in a strip. Only the rows near those in view exist, however long the log. */
/** @import { Game } from "../types.js" */
/** @import { Film, Viewer } from "./viewer.js" */
import { byId, clock } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { entryAt, isGivingUp, longThinks } from "./entries.js";

const SPARE_ROWS = 8;

/** @param {string} className @param {string} textContent */
const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });

export class MoveList {
  #list = byId("move-list");
  #track = byId("move-rows");
  /** By the step that each leads to. @type {Map<number, HTMLElement>} */ #rows = new Map();
  /** @type {Game | null} */ #game = null;
  /** @type {Film} */ #film = { steps: [], moves: [], times: [] };
  /** @type {number[]} */ #thinks = [];
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.listeners.push(() => this.#follow());
    new ResizeObserver(() => this.#follow()).observe(this.#list);
    this.#list.addEventListener("scroll", () => this.#fill());
    this.#list.addEventListener("click", ({ target }) => {
      const at = /** @type {Element} */ (target).closest("[data-at]")?.getAttribute("data-at");
      if (at) viewer.jump(Number(at));
    });
    this.#list.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      viewer.jump(viewer.at + (event.key === "ArrowUp" ? -1 : 1));
    });
  }

  /** The rows appear when the viewer next shows a step. @param {Game} game @param {Film} film */
  load(game, film) {
    this.#game = game;
    this.#film = film;
    this.#thinks = longThinks(film.times);
    this.#rows.clear();
    this.#track.replaceChildren();
    this.#track.style.setProperty("--rows", `${film.steps.length}`);
  }

  /** The stylesheet decides which way the list runs, and how much room a row takes. */
  #measure() {
    const list = this.#list;
    const { width, height } = this.#track.getBoundingClientRect();
    const isStrip = getComputedStyle(list).overflowY === "hidden";
    return {
      edge: isStrip ? "left" : "top",
      row: (isStrip ? width : height) / this.#film.steps.length,
      start: isStrip ? list.scrollLeft : list.scrollTop,
      room: isStrip ? list.clientWidth : list.clientHeight,
    };
  }

  /** A row that is in view stays where it is, so that nothing moves under a finger. */
  #follow() {
    const { at } = this.#viewer;
    const { edge, row, start, room } = this.#measure();
    if (at * row < start || (at + 1) * row > start + room) this.#list.scrollTo({ [edge]: (at + 0.5) * row - room / 2 });
    this.#fill();
  }

  #fill() {
    const { row, start, room } = this.#measure();
    if (!this.#game || !row) return;
    const first = Math.max(0, Math.floor(start / row) - SPARE_ROWS);
    const last = Math.min(this.#film.steps.length - 1, Math.ceil((start + room) / row) + SPARE_ROWS);
    for (const [at, element] of this.#rows) {
      if (at >= first && at <= last) continue;
      element.remove();
      this.#rows.delete(at);
    }
    for (let at = last; at >= first; at--) {
      const element =
        this.#rows.get(at) ?? this.#track.insertBefore(this.#row(this.#game, at), this.#rows.get(at + 1) ?? null);
      element.ariaSelected = `${at === this.#viewer.at}`;
      this.#rows.set(at, element);
    }
    const current = this.#rows.get(this.#viewer.at);
    if (current) this.#list.setAttribute("aria-activedescendant", current.id);
    else this.#list.removeAttribute("aria-activedescendant");
  }

  /** @param {Game} game @param {number} at */
  #row(game, at) {
    const { steps, moves, times } = this.#film;
    const row = Object.assign(document.createElement("div"), {
      id: `step-${at}`,
      role: "option",
      ariaPosInSet: `${at + 1}`,
      ariaSetSize: `${steps.length}`,
    });
    row.dataset.at = `${at}`;
    row.style.setProperty("--at", `${at}`);
    row.append(
      span("number", at && !isGivingUp(moves[at - 1]) ? `${steps[at].moves}` : ""),
      span("words", at ? entryAt(game, this.#film, at - 1) : gettext("As it was dealt")),
    );
    if (at && times.length) row.append(span("time", clock(times[at - 1])));
    if (this.#thinks[at - 1]) {
      const time = clock(this.#thinks[at - 1]);
      row.append(span("think", `+${time}`));
      row.title = gettext("Thought for {time}", { time });
    }
    return row;
  }
}
