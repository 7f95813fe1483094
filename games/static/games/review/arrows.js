/** Draws a mark on the table: a mistake beside its better move, or the cards that luck brought. */
/** @import { Point, Spot } from "../types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Mark } from "./types.js" */
import { movesOf } from "../notation.js";

const BEND = 0.18;
const HEAD = 13;

/** @param {string} name @param {Record<string, string>} attributes */
function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** The middle of what shows of a card. @param {Table} table @param {Spot} spot @returns {Point} */
function middleOf(table, spot) {
  const { x, y, width, height } = table.boxOf(spot);
  const next = table.boxOf({ ...spot, index: spot.index + 1 });
  const isCovered = spot.index < table.topOf(spot.pile).index && next.y > y;
  return { x: x + width / 2, y: y + (isCovered ? next.y - y : height) / 2 };
}

/** It bends, so that two arrows along one row stay apart. @param {Point} from @param {Point} to @param {number} bend */
function pathOf(from, to, bend) {
  const via = { x: (from.x + to.x) / 2 + bend * (to.y - from.y), y: (from.y + to.y) / 2 - bend * (to.x - from.x) };
  via.y = Math.max(0, via.y);
  const angle = Math.atan2(via.y - to.y, via.x - to.x);
  /** @param {number} turn */
  const barb = (turn) => `${to.x + HEAD * Math.cos(angle + turn)} ${to.y + HEAD * Math.sin(angle + turn)}`;
  return {
    shaft: `M${from.x} ${from.y}Q${via.x} ${via.y} ${to.x} ${to.y}`,
    head: `M${barb(0.5)}L${to.x} ${to.y}L${barb(-0.5)}`,
  };
}

/** A word's arrow points at its pile, from the side of the table's middle. @param {Table} table @param {string} entry @returns {Point[]} */
function endsOf(table, entry) {
  const [move] = movesOf(entry);
  const pile = move?.to ?? table.game.actions?.[entry]?.pile;
  if (!pile) return [];
  const to = middleOf(table, table.topOf(pile));
  if (move) return [middleOf(table, { pile: move.from, index: table.piles[move.from].length - move.count }), to];
  const angle = Math.atan2(table.board.clientHeight / 2 - to.y, table.board.clientWidth / 2 - to.x);
  const length = 0.7 * table.layout.height; // Any longer, and it would seem to carry a card.
  return [{ x: to.x + length * Math.cos(angle), y: to.y + length * Math.sin(angle) }, to];
}

/** @param {Table} table @param {string} entry @param {string} name @param {number} bend */
function arrowFor(table, entry, name, bend) {
  const [from, to] = endsOf(table, entry);
  if (!from) return [];
  const { shaft, head } = pathOf(from, to, bend);
  const arrow = svg("g", { class: name });
  arrow.append(
    svg("path", { class: "rim", d: shaft + head }),
    svg("path", { class: "shaft", d: shaft }),
    svg("path", { d: head }),
  );
  return [arrow];
}

/** @param {Table} table @returns {(mark: Partial<Mark> | undefined) => void} */
export function drawOn(table) {
  const layer = table.board.appendChild(svg("svg", { class: "arrows", "aria-hidden": "true" }));
  /** @type {Partial<Mark> | undefined} */
  let shown;

  function draw() {
    const { played = "", better = "", turned = [] } = shown ?? {};
    table.lightEntry("mistaken", played);
    table.lightEntry("hinted", better);
    table.light(
      "partner",
      turned.map((pile) => table.topOf(pile)),
    );
    layer.replaceChildren(...arrowFor(table, played, "played", -BEND), ...arrowFor(table, better, "better", BEND));
  }

  // The table's own observer is older, so the cards have been laid out again by now.
  new ResizeObserver(draw).observe(table.board);
  return (mark) => {
    shown = mark;
    draw();
  };
}
