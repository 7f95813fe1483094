/** The chance to win, step by step. A finger or a mouse scrubs on it, and the keys go to the slider behind it. */
/** @import { Mark } from "./types.js" */
import { byId, input } from "../../site/page.js";

// How near a mark a press must be to mean it, in pixels. The same slack keeps a shaky tap from scrubbing.
const REACH = 12;

/** @param {string} className */
const span = (className) => Object.assign(document.createElement("span"), { className });

/** @param {Mark} mark */
export const symbolOf = (mark) => span(`mark ${mark.kind}`);

export class Graph {
  #chances;
  #marks;
  #cursor = span("playhead");

  /** @param {number[]} chances @param {Mark[]} marks @param {(at: number, mark?: Mark) => void} go */
  constructor(chances, marks, go) {
    this.#chances = chances;
    this.#marks = new Map(marks.map((mark) => [mark, symbolOf(mark)]));
    this.#draw();
    const slider = Object.assign(input("graph-place"), { max: `${this.#last}`, disabled: false });
    slider.addEventListener("input", () => go(slider.valueAsNumber));
    // Without a listener for clicks, a phone also hands a tap near the edge to the button beside it.
    byId("graph").addEventListener("click", () => slider.focus());
    this.#listenToPointer(go);
  }

  get #last() {
    return this.#chances.length - 1;
  }

  #draw() {
    const points = this.#chances.map((chance, at) => `${(100 * at) / this.#last},${100 - 100 * chance}`).join(" ");
    byId("plot-line").setAttribute("points", points);
    byId("plot-area").setAttribute("points", `0,100 ${points} 100,100`);
    for (const [{ kind, at, end = at, turned }, element] of this.#marks) {
      // Luck lies on the slope that it made.
      this.#place(element, turned ? at - 0.5 : at);
      if (kind === "detour") element.style.width = `${(100 * (end - at)) / this.#last}%`;
    }
    byId("plot").append(this.#cursor, ...this.#marks.values());
  }

  /** @param {HTMLElement} element @param {number} at */
  #place(element, at) {
    const chance = (this.#chances[Math.floor(at)] + this.#chances[Math.ceil(at)]) / 2;
    element.style.setProperty("--x", `${(100 * at) / this.#last}%`);
    element.style.setProperty("--y", `${100 - 100 * chance}%`);
  }

  /** @param {(at: number, mark?: Mark) => void} go */
  #listenToPointer(go) {
    const graph = byId("graph");
    /** Where a mark was pressed, until the pointer has left it. @type {number | null} */
    let heldAt = null;
    /** @param {PointerEvent} event */
    const scrub = ({ clientX }) => {
      const { left, width } = byId("plot").getBoundingClientRect();
      const at = Math.max(0, Math.min(this.#last, Math.round(((clientX - left) / width) * this.#last)));
      if (at !== input("graph-place").valueAsNumber) go(at);
    };
    graph.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      graph.setPointerCapture(event.pointerId);
      const mark = this.#markNear(event);
      heldAt = mark ? event.clientX : null;
      if (mark) go(mark.at, mark);
      else scrub(event);
    });
    graph.addEventListener("pointermove", (event) => {
      if (!graph.hasPointerCapture(event.pointerId)) return;
      if (heldAt !== null && Math.abs(event.clientX - heldAt) < REACH) return;
      heldAt = null;
      scrub(event);
    });
  }

  /** @param {PointerEvent} event @returns {Mark | undefined} */
  #markNear({ clientX, clientY }) {
    const near = [...this.#marks].flatMap(([mark, element]) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const [across, down] = [clientX - x - width / 2, clientY - y - height / 2];
      return mark.kind !== "detour" && Math.abs(across) <= REACH ? [{ mark, distance: Math.hypot(across, down) }] : [];
    });
    return near.sort((a, b) => a.distance - b.distance)[0]?.mark;
  }

  /** @param {number} at @param {Mark | undefined} current @param {string} inWords */
  show(at, current, inWords) {
    this.#place(this.#cursor, at);
    Object.assign(input("graph-place"), { value: `${at}`, ariaValueText: inWords });
    for (const [mark, element] of this.#marks) element.classList.toggle("current", mark === current);
  }
}
