/** Plays, steps and scrubs through the views of a whole game. */
/** @import { View } from "../types.js" */
/** @import { Screen } from "../play/screen.js" */
import { byId, input } from "../../site/page.js";

const EVEN_PACE = 700;
// Someone's lunch break is not worth sitting through.
const LONGEST_PAUSE = 10_000;

/** @typedef {{ steps: View[], moves: string[], times: number[] }} Film */

/** Joins all the pages. @param {string} first @param {(path: string) => Promise<any>} fetchPage */
export async function allPages(first, fetchPage) {
  const film = await fetchPage(first);
  while (film.next) {
    const page = await fetchPage(film.next.replace("/api/v1", ""));
    film.steps.push(...page.steps.slice(1));
    film.moves.push(...page.moves);
    film.times.push(...page.times);
    film.next = page.next;
  }
  return film;
}

export class Viewer {
  /** @type {Screen | null} */ #screen = null;
  /** @type {Film} */ #film = { steps: [], moves: [], times: [] };
  #timer = 0;
  at = 0;
  /** Told of each step that is shown. @type {(() => void)[]} */
  listeners = [];

  constructor() {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.jump(this.at - 1),
      ArrowRight: () => this.jump(this.at + 1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      " ": () => this.toggle(),
    };
    byId("back").addEventListener("click", keys.ArrowLeft);
    byId("forward").addEventListener("click", keys.ArrowRight);
    byId("toggle").addEventListener("click", keys[" "]);
    input("scrub").addEventListener("input", () => this.jump(input("scrub").valueAsNumber));
    byId("game").addEventListener("keydown", (event) => {
      const ownsKey = event.key === " " ? "button, a, input" : "input";
      if (!keys[event.key] || event.altKey || /** @type {Element} */ (event.target).matches(ownsKey)) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  /** @param {Screen} screen @param {Film} film @param {number} at */
  load(screen, film, at) {
    this.#screen = screen;
    this.#film = film;
    input("scrub").max = `${film.steps.length - 1}`;
    this.jump(at);
    byId("game").focus();
  }

  /** @param {number} at */
  jump(at) {
    this.#setPlaying(false);
    this.#show(at);
  }

  toggle() {
    if (this.#timer) return this.#setPlaying(false);
    if (this.at === this.#film.steps.length - 1) this.#show(0);
    this.#setPlaying(true);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const goesOn = playing && this.at < this.#film.steps.length - 1;
    byId("toggle").dataset.playing = `${goesOn}`;
    if (!goesOn) return;
    const { times } = this.#film;
    const asPlayed = input("pace").value === "played" && times.length;
    const pause = asPlayed ? Math.min(LONGEST_PAUSE, times[this.at] - (times[this.at - 1] ?? 0)) : EVEN_PACE;
    this.#timer = setTimeout(
      () => {
        this.#show(this.at + 1);
        this.#setPlaying(true);
      },
      Math.max(80, pause) / Number(input("speed").value),
    );
  }

  /** @param {number} at */
  #show(at) {
    if (!this.#screen) return;
    const last = this.#film.steps.length - 1;
    this.at = Math.max(0, Math.min(at, last));
    this.#screen.show(this.#film.steps[this.at]);
    this.#screen.setClock(this.#film.times[this.at - 1] ?? 0);
    input("scrub").value = `${this.at}`;
    byId("position").textContent = `${this.#film.steps[this.at].moves}/${this.#film.steps[last].moves}`;
    for (const listener of this.listeners) listener();
  }
}
