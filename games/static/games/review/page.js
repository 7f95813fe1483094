/** The review of a finished game, under its replay. It is loaded when it is first asked for. */
/** @import { Screen } from "../play/screen.js" */
/** @import { Film, Viewer } from "../replay/viewer.js" */
/** @import { Mark, Review } from "./types.js" */
import { byId, input } from "../../site/page.js";
import { gettext } from "../../site/text.js";
import { answerTo } from "./answers.js";
import { drawOn } from "./arrows.js";
import { element, listMarks, playedInWords, showHindsight } from "./details.js";
import { Graph, symbolOf } from "./graph.js";
import { leadOf, marksOf, percent } from "./marks.js";

function loadStyles() {
  const href = new URL("review.css", import.meta.url).href;
  const link = document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

const styles = loadStyles();

/** @param {string} id @param {Screen} screen @param {Viewer} viewer @param {Film} film */
export async function openReview(id, screen, viewer, film) {
  await styles;
  if (!byId("review").hidden) return;
  Object.assign(byId("review"), { hidden: false, ariaBusy: "true" });
  const address = new URL(location.href);
  address.searchParams.set("review", "1");
  history.replaceState(null, "", address); // So that the way back from trying again leads here.
  screen.say(byId("remark").textContent);
  try {
    const review = await answerTo(`/attempts/${id}/review`);
    new Panel(screen, viewer, film, review).offerDetails(id);
  } catch (error) {
    screen.say((byId("remark").textContent = /** @type {Error} */ (error).message));
  }
  byId("review").ariaBusy = null;
}

class Panel {
  /** Of several marks at one step, the one that was asked for. @type {Mark | undefined} */ #chosen;
  /** @type {Mark | undefined} */ #current;

  /** @param {Screen} screen @param {Viewer} viewer @param {Film} film @param {Review} review */
  constructor(screen, viewer, film, review) {
    this.screen = screen;
    this.viewer = viewer;
    this.film = film;
    this.review = review;
    this.marks = marksOf(screen.game, film, review);
    this.lead = leadOf(film, review, this.marks);
    this.graph = new Graph(review.chances, this.marks, (at, mark) => this.#go(at, mark));
    this.draw = drawOn(screen.table);
    byId("review").classList.add("ready");
    byId("earlier-mark").addEventListener("click", () => this.#goToMark(-1));
    byId("later-mark").addEventListener("click", () => this.#goToMark(1));
    byId("game").addEventListener("keydown", (event) => {
      if (event.key !== "PageUp" && event.key !== "PageDown") return;
      event.preventDefault();
      this.#goToMark(event.key === "PageUp" ? -1 : 1);
    });
    viewer.listeners.push(() => this.#show());
    this.#open();
  }

  /** The leading sentence stands until the first step. A link to a move keeps its place. */
  #open() {
    const { text, mark } = this.lead;
    const isLinked = new URLSearchParams(location.search).has("move");
    this.#go(mark && !isLinked ? mark.at : this.viewer.at, mark);
    byId("remark").replaceChildren(Object.assign(element("strong", text), { className: "lead" }));
    byId("retry").hidden = true;
    byId("explain").hidden = !mark;
    byId("explain").addEventListener("click", () => {
      this.#go(mark?.at ?? 0, mark);
      byId("remark").focus();
    });
    this.screen.say(text);
  }

  /** From now on the review's button opens the rest. @param {string} id */
  offerDetails(id) {
    const button = byId("show-review");
    button.querySelector("span")?.replaceChildren(gettext("Details"));
    button.dataset.opens = "review-details";
    button.addEventListener("click", () => showHindsight(id, this.film, this.review), { once: true });
    byId("review-lead").textContent = this.lead.text;
    listMarks(this.screen.game, this.film, this.marks, (at, mark) => this.#go(at, mark));
  }

  /** @param {number} at @param {Mark} [mark] */
  #go(at, mark) {
    this.#chosen = mark;
    this.viewer.jump(at);
  }

  /** @param {1 | -1} direction */
  #neighbour(direction) {
    const { at } = this.viewer;
    if (this.#current?.at === at) return this.marks[this.marks.indexOf(this.#current) + direction];
    return direction > 0 ? this.marks.find((mark) => mark.at > at) : this.marks.findLast((mark) => mark.at < at);
  }

  /** @param {1 | -1} direction */
  #goToMark(direction) {
    const mark = this.#neighbour(direction);
    if (mark) this.#go(mark.at, mark);
  }

  #show() {
    const { at } = this.viewer;
    const here = this.marks.filter((mark) => mark.at <= at && at < (mark.end ?? mark.at + 1));
    const mark = here.find((each) => each === this.#chosen) ?? here.find((each) => each.better) ?? here.at(-1);
    const chance = gettext("Chance to win: {percent}%", { percent: percent(this.review.chances[at]) });
    const place = gettext("After move {move}", { move: this.film.steps[at].moves });
    if (mark && mark !== this.#current) {
      this.screen.say(`${mark.title}. ${playedInWords(this.screen.game, this.film, mark)} ${mark.text}`);
    }
    this.#current = mark;
    const title = element("strong", mark?.title ?? chance);
    if (mark) title.prepend(symbolOf(mark));
    byId("remark").replaceChildren(title, " ", mark?.text ?? (at ? place : gettext("As it was dealt")));
    this.graph.show(at, mark, `${place}. ${chance}`);
    this.draw(mark);
    byId("earlier-mark").ariaDisabled = `${!this.#neighbour(-1)}`;
    byId("later-mark").ariaDisabled = `${!this.#neighbour(1)}`;
    this.#offerRetry(mark?.better);
  }

  #offerRetry(better = "") {
    const { at } = this.viewer;
    // Giving up moves no card, so the step before it serves.
    const entries = this.film.steps[at].status === "lost" ? at - 1 : at;
    const form = byId("retry");
    input("entries").value = `${entries}`;
    form.dataset.then = `/games/{id}?retry=${encodeURIComponent(better)}`;
    form.hidden = !this.film.steps[entries].legal.length;
    form.querySelector("button")?.classList.toggle("primary", Boolean(better));
    form.querySelector(".refusal")?.remove();
    byId("explain").hidden = true;
  }
}
