/**
 * One tab stop, and a cursor that the arrow keys move. Focus is on piles, so it stays put when cards move. While the cursor
 * is out, a digit only goes to a pile, so that a screen reader's user can look round. Until then, two keys make a move.
 */
/** @import { Spot } from "../types.js" */
/** @import { Chooser } from "./chooser.js" */
/** @import { Table } from "./table.js" */
import { kept } from "../../site/storage.js";
import { gettext } from "../../site/text.js";
import { isFaceDown } from "../notation.js";
import { capitalised, cardName, pileInWords } from "../words.js";
import { keyOf } from "./keys.js";
import { rowsAsSeen } from "./look.js";
import { TwoKeys } from "./two-keys.js";
import { bestFirst, usefulnessIn } from "./usefulness.js";

/** @param {Table} table */
export function focusTable(table) {
  /** @type {HTMLElement} */ (table.board.querySelector("[tabindex='0']")).focus();
}

/**
 * @param {Chooser} chooser
 * @param {HTMLElement} page What has the focus until a key is pressed.
 * @returns {{ show: () => void, moveTo: (spot: Spot) => void }} The cursor. It must be shown after each redraw.
 */
export function listenToKeys(chooser, page) {
  const { table, hands } = chooser;
  const { grid } = table.game;
  /** @type {Spot} */
  let cursor = { pile: grid[0][0], index: Infinity };
  /** A click gives a pile the focus too, but brings no cursor out. */
  let isClicked = false;
  /** The cards as they lay at the last step through the moves. Once they differ, the steps begin again with the best. */
  let steppedIn = "";
  const twoKeys = new TwoKeys(chooser);
  const hasCursor = () => table.board.contains(document.activeElement) && !isClicked;

  function show() {
    const cards = table.piles[cursor.pile];
    const lowest = table.layout.piles[cursor.pile].open ? cards.findIndex((card) => !isFaceDown(card)) : -1;
    cursor.index = lowest < 0 ? cards.length - 1 : Math.max(lowest, Math.min(cursor.index, cards.length - 1));
    table.light("cursor", [cursor]);
    twoKeys.draw();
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

  /** The cards that can move, or the gaps that can fetch theirs. In a choice, its options. */
  function usefulSpots() {
    const usefulness = usefulnessIn(table.game, table.position);
    const offered = bestFirst(chooser.offered(), ({ move }) => usefulness(move));
    if (offered.length) return [...new Set(offered.map(({ pile }) => pile))].map((pile) => table.topOf(pile));
    const spots = grid.flat().flatMap((pile) => {
      const indices = table.game.fetches ? [-1] : [-1, ...table.piles[pile].keys()];
      return indices.map((index) => ({ pile, index })).filter((spot) => chooser.canAct(spot));
    });
    return bestFirst(spots, (spot) =>
      chooser.wordsAt(spot).length ? 0 : Math.max(...chooser.movesAt(spot).map(usefulness)),
    );
  }

  function nextMovable() {
    const spots = usefulSpots();
    const now = JSON.stringify([table.piles, spots]);
    const here =
      now === steppedIn ? spots.findIndex(({ pile, index }) => pile === cursor.pile && index === cursor.index) : -1;
    steppedIn = now;
    if (spots.length) moveAndSay(spots[(here + 1) % spots.length]);
  }

  /** @param {Spot} spot */
  function bringOut(spot) {
    moveTo(spot);
    const isTold = kept("told:two-keys");
    if (!isTold.get()) hands.refuse(gettext("K puts the cursor away, and then two keys make a move."));
    isTold.set(true);
  }

  function putAway() {
    chooser.choose(null);
    chooser.point(null);
    page.focus({ preventScroll: true });
    hands.refuse(gettext("Two keys make a move: from where, and to where. An arrow key brings the cursor back."));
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
    k: putAway,
    n: nextMovable,
    c: () => hands.say(pileInWords(table.game, table.position, cursor.pile)),
  };

  for (const [name, element] of table.elements) {
    if (name.length === 1) actions[name] = () => moveAndSay(table.topOf(name));
    element.role = "button";
    element.tabIndex = name === cursor.pile ? 0 : -1;
    element.addEventListener("focus", () => {
      isClicked = !element.matches(":focus-visible");
      if (!isClicked) twoKeys.showCaps(false);
      if (name !== cursor.pile) moveTo(table.topOf(name));
    });
  }

  /** @param {KeyboardEvent} event @param {string} key */
  function moveCursor(event, key) {
    const chosen = twoKeys.drop();
    const action = /^\d$/.test(key) ? () => jump((Number(key) || 10) - 1) : actions[key];
    if (!action) return;
    event.preventDefault();
    if (key === "k" || key === "Escape") return action(event);
    const wasAway = event.target === page;
    if (wasAway) bringOut(chosen ? table.topOf(chosen) : cursor);
    isClicked = false;
    // An arrow or Enter only shows the cursor, since it could not be seen until now.
    if (wasAway && !chosen && !/^\w$/.test(key)) return;
    if (!event.repeat || key.startsWith("Arrow")) action(event);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const isAtTable = event.target === page || table.board.contains(/** @type {Node} */ (event.target));
    if (!isAtTable || event.key === "Shift") return;
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey) return void twoKeys.drop();
    if (!hasCursor() && twoKeys.pilesOf(key).length) {
      event.preventDefault();
      event.stopPropagation();
      page.focus({ preventScroll: true });
      if (!event.repeat) twoKeys.press(key);
    } else if (hasCursor() || !/^\d$/.test(key)) {
      moveCursor(event, key);
    } else {
      twoKeys.drop(); // A slip onto a digit that no pile has must not change what the others do.
    }
    twoKeys.showCaps(!hasCursor());
  }

  // Ahead of the page's shortcuts, since a pile may have a letter that this game has no other use for.
  page.addEventListener("keydown", press, true);
  page.addEventListener("pointerdown", () => twoKeys.drop(), true);
  return { show, moveTo };
}
