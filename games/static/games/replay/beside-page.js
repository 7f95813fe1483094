/** Two games on one deal, replayed side by side. */
/** @import { Game } from "../types.js" */
/** @import { Beat } from "./in-step.js" */
/** @import { Film } from "./viewer.js" */
import { call } from "../../site/api.js";
import { byId, clock, embedded, input } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { loadGame } from "../registry.js";
import { Table } from "../table/table.js";
import { entryAt } from "./entries.js";
import { beatsOf, byMove, byTime, partingOf } from "./in-step.js";
import { Viewer, withLaterPages } from "./viewer.js";

class Side {
  #at = -1;

  /** @param {Element} section @param {Game} game @param {Film} film */
  constructor(section, game, film) {
    this.section = section;
    this.game = game;
    this.film = film;
    this.times = byTime(film);
    this.table = new Table(this.#part("board"), game);
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.section.querySelector(`.${name}`));
  }

  /** Where the games part, it shows the move to come. @param {number} at @param {boolean} isParting */
  show(at, isParting) {
    const { game, film } = this;
    const view = film.steps[at];
    if (at !== this.#at) this.table.draw(view, this.#at < 0 ? "none" : "move");
    this.#at = at;
    const coming = isParting ? film.moves[at] : undefined;
    this.table.lightEntry("hinted", coming ?? "");
    const figures = [`${view.placed}/${game.goal}`, gettext("move {move}", { move: view.moves })];
    if (this.times.length) figures.push(clock(this.times[at - 1] ?? 0));
    this.#part("so-far").textContent = figures.join(" · ");
    const latest = at ? entryAt(game, film, at - 1) : gettext("As it was dealt");
    const told = view.status === "won" ? gettext("Won") : latest;
    this.#part("latest").textContent = coming ? gettext("Next: {move}", { move: entryAt(game, film, at) }) : told;
    this.section.classList.toggle("parting", Boolean(coming));
  }
}

class Comparison {
  /** @type {Beat[]} */ #beats = [];
  #viewer = new Viewer();

  /** @param {Side[]} sides */
  constructor(sides) {
    this.sides = sides;
    const [first, second] = sides.map((side) => side.film);
    this.parting = partingOf(first.moves, second.moves);
    byId("pace").addEventListener("change", () => this.#load(this.#beats[this.#viewer.at].at[0]));
    const button = input("parting");
    button.disabled = this.parting < 0;
    button.textContent = button.disabled
      ? gettext("The same moves all the way")
      : gettext("They part at move {move}", { move: first.steps[this.parting].moves + 1 });
    button.addEventListener("click", () => this.#goToParting());
    this.#goToParting();
  }

  /** Only by move are both games sure to stand there at once. */
  #goToParting() {
    input("pace").value = "even";
    this.#load(Math.max(0, this.parting));
  }

  /** @param {number} step Of the first game, which keeps its place. */
  #load(step) {
    const isTimed = input("pace").value === "played";
    const beats = (this.#beats = beatsOf(this.sides.map((side) => (isTimed ? side.times : byMove(side.film)))));
    const last = beats.length - 1;
    /** @param {number} index */
    const show = (index) => {
      const { at, mark } = beats[index];
      const isParting = at.every((each) => each === this.parting);
      for (const [n, side] of this.sides.entries()) side.show(at[n], isParting);
      return isTimed ? clock(mark) : `${mark}/${beats[last].mark}`;
    };
    const times = isTimed ? beats.slice(1).map((beat) => beat.mark) : [];
    const start = beats.findIndex((beat) => beat.at[0] === step);
    this.#viewer.load({ last, times, show }, start);
  }
}

const start = embedded("start");
try {
  const game = await loadGame(start);
  const sections = document.querySelectorAll(".side");
  /** @type {Film[]} */
  const films = await Promise.all(
    start.sides.map((/** @type {Film} */ side) => withLaterPages(side, (path) => call("GET", path))),
  );
  new Comparison(films.map((film, n) => new Side(sections[n], game, film)));
} catch (error) {
  byId("trouble").textContent = /** @type {Error} */ (error).message;
}
