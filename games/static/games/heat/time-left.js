/** The time until a heat closes. It warns when the end is near, and when it is brought forward. */
import { clock } from "../../site/page.js";
import { gettext } from "../../site/text.js";

const NEAR = 60_000;
/** Seconds left at which a warning is given. */
const WARNINGS = [60, 10];

export class TimeLeft {
  #timer = 0;
  #end = 0;
  #seconds = 0;

  /**
   * @param {HTMLElement} element As in `games/heat/time_left.html`.
   * @param {{ skew: number, tell?: (text: string) => void }} screen At the table, its `Screen`.
   */
  constructor(element, screen) {
    this.element = element;
    this.screen = screen;
  }

  /** @param {string | null} closesAt Null hides it: pass that once the heat is over. @param {boolean} warns */
  until(closesAt, warns = true) {
    clearTimeout(this.#timer);
    this.element.hidden = !closesAt;
    const end = closesAt ? Date.parse(closesAt) : 0;
    const isBroughtForward = end < this.#end;
    this.#end = end;
    if (closesAt) this.#tick(warns, isBroughtForward);
  }

  /** @param {boolean} warns @param {boolean} isNews */
  #tick(warns, isNews = false) {
    const left = Math.max(0, this.#end - Date.now() - this.screen.skew);
    const seconds = Math.ceil(left / 1000);
    const time = clock(seconds * 1000);
    const hasComeNear = WARNINGS.some((mark) => seconds <= mark && mark < this.#seconds);
    this.#seconds = seconds;
    /** @type {HTMLElement} */ (this.element.querySelector("b")).textContent = time;
    this.element.classList.toggle("near", left <= NEAR);
    if (!left) return;
    if (warns && (isNews || hasComeNear)) this.screen.tell?.(gettext("Time is up in {time}.", { time }));
    this.#timer = setTimeout(() => this.#tick(warns), left % 1000 || 1000);
  }
}
