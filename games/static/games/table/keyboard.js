/** One tab stop, and a cursor that the arrow keys move. Focus is on piles, so it stays put when cards move. */
/** @import { Spot } from "../types.js" */
/** @import { Chooser } from "./chooser.js" */
/** @import { Table } from "./table.js" */
import { isFaceDown } from "../notation.js";
import { keyOf } from "./keys.js";
import { rowsAsSeen } from "./look.js";
import { capitalised, cardName, pileInWords } from "../words.js";

/** @param {Table} table */
export function focusTable(table) {
  /** @type {HTMLElement} */ (table.board.querySelector("[tabindex='0']")).focus();
}

/**
 * @param {Chooser} chooser
 * @param {HTMLElement} page What has the focus until a key is pressed.
 * @returns {() => void} To be called after each redraw.
 */
export function listenToKeys(chooser, page) {
  const { table, hands } = chooser;
  const { grid } = table.game;
  /** @type {Spot} */
  let cursor = { pile: grid[0][0], index: Infinity };

  function show() {
    const cards = table.piles[cursor.pile];
    const lowest = table.layout.piles[cursor.pile].open ? cards.findIndex((card) => !isFaceDown(card)) : -1;
    cursor.index = lowest < 0 ? cards.length - 1 : Math.max(lowest, Math.min(cursor.index, cards.length - 1));
    table.light("cursor", [cursor]);
  }

  /** @param {Spot} spot */
  function moveTo(spot) {
    for (const [name, element] of table.elements) element.tabIndex = name === spot.pile ? 0 : -1;
    cursor = spot;
    show();
    table.elements.get(spot.pile)?.focus({ preventScroll: true });
  }

  /** @param {Spot} spot */
  function moveAndSay(spot) {
    moveTo(spot);
    const card = chooser.cardAt(cursor);
    chooser.point(cursor);
    hands.say(
      card && !isFaceDown(card) ? capitalised(cardName(card)) : table.game.describe(table.position, cursor.pile),
    );
  }

  /** @param {number} down @param {number} right */
  function step(down, right) {
    if (down && grid.length === 1) return moveAndSay({ pile: cursor.pile, index: cursor.index + down });
    const rows = rowsAsSeen(grid, table.layout, down !== 0)
      .map((piles) => piles.filter((pile) => pile === cursor.pile || table.layout.piles[pile].box.width))
      .filter((piles) => piles.length);
    const row = rows.findIndex((piles) => piles.includes(cursor.pile));
    const piles = rows[(row + down + rows.length) % rows.length];
    const distances = piles.map((pile) =>
      Math.abs(table.layout.piles[pile].box.x - table.layout.piles[cursor.pile].box.x),
    );
    const column = down ? distances.indexOf(Math.min(...distances)) : piles.indexOf(cursor.pile);
    moveTo(table.topOf(piles[(column + right + piles.length) % piles.length]));
    chooser.point(cursor);
  }

  /** The next card that can move. Where a gap can fetch its card, the next such gap. In a choice, the next option. */
  function nextMovable() {
    const offered = chooser.offered();
    if (offered.length) return moveAndSay(table.topOf(offered[(offered.indexOf(cursor.pile) + 1) % offered.length]));
    const spots = grid.flat().flatMap((pile) => {
      const indices = table.game.fetches ? [-1] : [-1, ...table.piles[pile].keys()];
      return indices.map((index) => ({ pile, index }));
    });
    const here = spots.findLastIndex(({ pile, index }) => pile === cursor.pile && index <= cursor.index);
    const next = [...spots.slice(here + 1), ...spots].find((spot) => chooser.canAct(spot));
    if (next) moveAndSay(next);
  }

  /** @param {number} column */
  function jump(column) {
    const row = grid.find((piles) => piles.includes(cursor.pile)) ?? [];
    if (row.at(column) === cursor.pile) hands.say(pileInWords(table.game, table.position, cursor.pile));
    moveTo(table.topOf(row.at(column) ?? cursor.pile));
  }

  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const actions = {
    ArrowLeft: () => step(0, -1),
    ArrowRight: () => step(0, 1),
    ArrowUp: () => step(-1, 0),
    ArrowDown: () => step(1, 0),
    Home: () => jump(0),
    End: () => jump(-1),
    Enter: ({ shiftKey }) => chooser.tap({ ...cursor }, shiftKey),
    " ": ({ shiftKey }) => chooser.tap({ ...cursor }, shiftKey),
    Escape: () => chooser.choose(null),
    n: nextMovable,
    c: () => hands.say(pileInWords(table.game, table.position, cursor.pile)),
  };

  for (const [name, element] of table.elements) {
    if (name.length === 1) actions[name] = () => moveAndSay(table.topOf(name));
    element.role = "button";
    element.tabIndex = name === cursor.pile ? 0 : -1;
    element.addEventListener("focus", () => name !== cursor.pile && moveTo(table.topOf(name)));
  }
  table.board.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const action = /^\d$/.test(key) ? () => jump((Number(key) || 10) - 1) : actions[key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow")) action(event);
  });
  page.addEventListener("keydown", (event) => {
    if (event.target !== page || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    if (!/^(Arrow.*|Enter|[0-9nc ])$/.test(key) && !table.elements.has(key)) return;
    event.preventDefault();
    focusTable(table);
    // An arrow or Enter only shows the cursor, since it could not be seen until now.
    if (/^\w$/.test(key)) table.board.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  return show;
}
