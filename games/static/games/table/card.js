/** A card as an element. Its size and which parts show are up to table.css. */
import { RANKS, isFaceDown } from "../notation.js";
import { drawIn } from "./deck.js";

const SYMBOL_BOX = "0 0 20 20";
const NORWEGIAN = { A: "E", J: "Kn", Q: "D" };
const COURTS = { J: "jack", Q: "queen", K: "king" };

/** Rows of pips from two to ten: `2` is a pair, `1` one in the middle, and a space is a step down. */
const PIPS = ["1   1", "1 1 1", "2   2", "2 1 2", "2 2 2", "212 2", "21212", "2 212 2", "212 212"];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name @param {Record<string, string | number>} [attributes] */
const use = (name, attributes = {}) => drawIn(svg("g", attributes), name);

/** @param {string} name @param {string} className */
export const symbol = (name, className) =>
  drawIn(svg("svg", { class: className, viewBox: SYMBOL_BOX, "aria-hidden": "true" }), name);

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  use(suit, { transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 20})` });

/** @param {string} card */
function picture([rank, suit]) {
  const court = /** @type {Record<string, string>} */ (COURTS)[rank];
  if (court) {
    const figure = [use(court), svg("g", { class: "on-robe" }, pip(suit, 50, 89, 15))];
    return svg("svg", { class: "picture court", viewBox: "0 0 100 100", preserveAspectRatio: "xMidYMax" }, ...figure);
  }
  const rows = [...(PIPS[RANKS.indexOf(rank) - 1] ?? "")];
  const size = Number(rank) < 7 ? 26 : 21;
  const pips = rows.flatMap((count, row) => {
    const y = 15 + (row * 70) / (rows.length - 1);
    return (count === "2" ? [24, 76] : count === "1" ? [50] : []).map((x) => pip(suit, x, y, size));
  });
  if (rank === "A") pips.push(use("wreath"), pip(suit, 50, 50, 42));
  return svg("svg", { class: "picture", viewBox: "0 0 100 100" }, ...pips);
}

/** In both languages' letters, of which table.css shows one. @param {string} rank */
function rankSymbol(rank) {
  const local = /** @type {Record<string, string>} */ (NORWEGIAN)[rank];
  const ranks = local ? [use(`r${rank}`, { class: "abroad" }), use(`r${local}`, { class: "home" })] : [use(`r${rank}`)];
  return svg("svg", { class: "rank", viewBox: SYMBOL_BOX }, ...ranks);
}

/** @param {string[]} groups Of ranks. */
export function legendElement(groups) {
  const legend = Object.assign(document.createElement("div"), { className: "legend", ariaHidden: "true" });
  for (const group of groups) {
    const parts = [...group].flatMap((rank) => ["+", rankSymbol(rank)]).slice(1);
    legend.appendChild(document.createElement("span")).append(...parts);
  }
  return legend;
}

/** @param {HTMLElement} element @param {string} card */
export function paint(element, card) {
  element.classList.toggle("down", isFaceDown(card));
  if (isFaceDown(card)) {
    delete element.dataset.card;
    delete element.dataset.suit;
    element.replaceChildren();
    return element;
  }
  const [rank, suit] = card;
  element.dataset.card = card;
  element.dataset.suit = suit;
  element.classList.toggle("has-court", rank in COURTS);
  element.replaceChildren(rankSymbol(rank), symbol(suit, "suit"), symbol(suit, "big"), picture(card));
  return element;
}

/** @param {string} card */
export function cardElement(card) {
  const element = document.createElement("div");
  element.className = "card";
  element.ariaHidden = "true"; // Its pile says what it holds.
  return paint(element, card);
}
