/** The server puts a match into words. They are fetched again when it has changed by more than a move. */
/** @import { Match } from "./types.js" */
import { pause } from "../../site/page.js";
import { isPlaying } from "./sides.js";

const TRY_AGAIN = 2000;
const FOCUSABLE = "a, button";

/** @param {Match} match */
const gistOf = ({ status, starts_at, closes_at, rematch, sides }) =>
  JSON.stringify([status, starts_at, closes_at, rematch, sides.map((side) => [side.result, isPlaying(side)])]);

/** @param {Element} place @param {Element} fresh */
function replace(place, fresh) {
  const focused = [...place.querySelectorAll(FOCUSABLE)].findIndex((each) => each === document.activeElement);
  place.replaceChildren(...fresh.childNodes);
  /** @type {HTMLElement | undefined} */ (place.querySelectorAll(FOCUSABLE)[focused])?.focus();
}

export class Words {
  #gist = "";
  #turn = 0;
  /** As the server wrote them, before a script or a tap changed them. @type {WeakMap<Element, string>} */
  #written = new WeakMap();

  /** @param {string} address @param {string[]} selectors The places, there and here. @param {Match} [first] */
  constructor(address, selectors, first) {
    this.address = address;
    this.selectors = selectors;
    if (first) this.#gist = gistOf(first);
  }

  /** @param {Match} match */
  follow(match) {
    const before = this.#gist;
    this.#gist = gistOf(match);
    if (this.#gist !== before) this.refresh();
  }

  async refresh() {
    const turn = ++this.#turn;
    if (!document.querySelector(this.selectors[0])) return;
    const html = await fetch(this.address)
      .then((reply) => (reply.ok ? reply.text() : ""))
      .catch(() => "");
    if (!html) await pause(TRY_AGAIN * (1 + Math.random()));
    if (turn !== this.#turn) return;
    if (!html) return void this.refresh();
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const selector of this.selectors) {
      const [place, fresh] = [document.querySelector(selector), page.querySelector(selector)];
      if (!place || !fresh || fresh.innerHTML === (this.#written.get(place) ?? place.innerHTML)) continue;
      this.#written.set(place, fresh.innerHTML);
      replace(place, fresh);
    }
  }
}
