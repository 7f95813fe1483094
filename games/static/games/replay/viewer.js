/** Plays, steps and scrubs through the views of a whole game. */
/** @import { View } from "../types.js" */
/** @import { Screen } from "../play/screen.js" */
import { byId, input } from "../../site/page.js";

const EVEN_PACE = 700;
// Someone's lunch break is not worth sitting through.
const LONGEST_PAUSE = 10_000;

/** @typedef {{ steps: View[], moves: string[], times: number[] }} Film */

/**
 * @typedef {object} Reel What a viewer plays.
 * @property {number} last Its last step.
 * @property {number[]} times When each step after the first was reached, if that is known.
 * @property {(at: number) => string} show Draws a step, and says where it is.
 */

/** One game on its screen. @param {Screen} screen @param {Film} film @returns {Reel} */
export function reelOf(screen, { steps, times }) {
  const last = steps.length - 1;
  /** @param {number} at */
  function show(at) {
    screen.show(steps[at]);
    screen.setClock(times[at - 1] ?? 0);
    return `${steps[at].moves}/${steps[last].moves}`;
  }
  return { last, times, show };
}

/** Joins all the pages. @param {string} first @param {(path: string) => Promise<any>} fetchPage */
export const allPages = async (first, fetchPage) => withLaterPages(await fetchPage(first), fetchPage);

/** @param {any} film The first page. @param {(path: string) => Promise<any>} fetchPage */
export async function withLaterPages(film, fetchPage) {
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
  /** @type {Reel} */ #reel = { last: -1, times: [], show: () => "" };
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
      const ownsKey = event.key === " " ? "button, a, input, select" : "input, select";
      if (!keys[event.key] || event.altKey || /** @type {Element} */ (event.target).matches(ownsKey)) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  /** @param {Reel} reel @param {number} at */
  load(reel, at) {
    this.#reel = reel;
    input("scrub").max = `${reel.last}`;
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
    if (this.at === this.#reel.last) this.#show(0);
    this.#setPlaying(true);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const goesOn = playing && this.at < this.#reel.last;
    byId("toggle").dataset.playing = `${goesOn}`;
    if (!goesOn) return;
    const { times } = this.#reel;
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
    const { last, show } = this.#reel;
    if (last < 0) return;
    this.at = Math.max(0, Math.min(at, last));
    input("scrub").value = `${this.at}`;
    byId("position").textContent = show(this.at);
    for (const listener of this.listeners) listener();
  }
}
