/** The bar that says when a game can be finished or can get no further, and offers the next step. */
/** @import { Step } from "../memory.js" */
/** @import { View } from "../types.js" */
/** @import { Screen } from "./screen.js" */
import { byId } from "../../site/page.js";
import { ngettext } from "../../site/text.js";
import { findDeadEnd } from "../dead-end.js";
import { isUnseen } from "../notation.js";
import { landing } from "../table/motion.js";

// An offer appears under a finger that may be about to tap again.
const GUARD = 600;
const AFTER_THE_MOVE_IS_DRAWN = 30;

export class Offers {
  #shownAt = -Infinity;
  #round = 0;
  /** What the position itself calls for, or null while nothing may be offered. @type {string | null} */
  #found = null;
  #insisted = "";

  /** @param {Screen} screen @param {() => void} focusTable */
  constructor(screen, focusTable) {
    this.screen = screen;
    this.focusTable = focusTable;
  }

  /** Whether a click on an offer came too soon to be meant for it. @param {Event} event */
  isTooSoon = (event) => event.timeStamp - this.#shownAt < GUARD;

  clear() {
    this.#round += 1;
    this.#found = null;
    this.#show();
  }

  /** An offer that goes before all others, until it is taken back with "". @param {string} kind */
  insist(kind) {
    this.#insisted = kind;
    this.#show();
  }

  /** @param {View} view @param {Step} step */
  update(view, step) {
    const round = ++this.#round;
    const isWanted = () => round === this.#round;
    delete byId("game").dataset.offering;
    setTimeout(async () => {
      const kind = isWanted() ? await this.#kindFor(view, step, isWanted) : "";
      if (!isWanted()) return;
      this.#found = kind;
      this.#show();
      byId("game").dispatchEvent(new Event("offered"));
    }, AFTER_THE_MOVE_IS_DRAWN);
  }

  /** @param {View} view @param {Step} step @param {() => boolean} isWanted */
  async #kindFor(view, step, isWanted) {
    const { game } = this.screen;
    const own = game.offer?.(view);
    if (own) return own;
    if (view.status === "stuck") return "stuck";
    const finish = game.finish?.(step.position);
    if (finish) {
      // Moves are ranked, so a player must be able to see that doing it by hand might take fewer.
      const isDear =
        finish.length > game.goal - view.placed && !Object.values(step.position.piles).flat().some(isUnseen);
      const cost = ngettext("It takes {count} move.", "It takes {count} moves.", finish.length);
      byId("finish-cost").textContent = isDear ? cost : "";
      return "finish";
    }
    await landing();
    const deadEnd = isWanted() && (await findDeadEnd(game, step, isWanted));
    return !deadEnd ? "" : deadEnd.placeable > view.placed ? "put-back" : "dead-end";
  }

  #show() {
    byId("game").dataset.offering = this.#found ?? "";
    const kind = this.#found === null ? "" : this.#insisted || this.#found;
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-offer]"))) {
      const shows = element.dataset.offer === kind;
      if (shows && element.hidden) {
        this.screen.say(element.firstElementChild?.textContent.trim() ?? "");
        byId("toast").hidden = true; // They share one place, and the offer is the newer.
        this.#shownAt = performance.now();
      }
      if (!shows && element.contains(document.activeElement)) this.focusTable();
      element.hidden = !shows;
    }
  }
}
