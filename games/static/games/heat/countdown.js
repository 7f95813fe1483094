/** The last seconds before a start, in large figures. Its element is `<p class="countdown" role="timer" hidden>`. */

export class Countdown {
  #timer = 0;

  /** @param {HTMLElement} element @param {number} skew How far the server's clock is ahead of ours. */
  constructor(element, skew) {
    this.element = element;
    this.skew = skew;
  }

  /** It rests at 1, since only the server says when play begins. @param {string | null} startsAt Null hides it. */
  to(startsAt) {
    clearTimeout(this.#timer);
    this.element.hidden = !startsAt;
    if (!startsAt) return;
    const left = Date.parse(startsAt) - Date.now() - this.skew;
    this.element.textContent = `${Math.max(1, Math.ceil(left / 1000))}`;
    if (left > 1000) this.#timer = setTimeout(() => this.to(startsAt), left % 1000);
  }
}
