/** A few winnable deals of each game and grade, kept for when there is no network. */
import { request } from "../../site/api.js";
import { shelf } from "../../site/store.js";

const KEPT_OF_EACH = 6;
const REMEMBERED = 500;
const GOOD_FOR = 3600_000;
// A new site has yet to find its deals.
const GOOD_FOR_IF_FEW = 60_000;
const FEW = 18;
const GRADES = ["easy", "medium", "hard"];

/**
 * @typedef {{ game: string, grade: string, seed: string }} Deal
 * @typedef {{ unplayed: Deal[], played: string[], fetchedAt: number }} Stock
 */

const deals = shelf("deals");
/** @type {Stock} */
const EMPTY = { unplayed: [], played: [], fetchedAt: 0 };

/** @returns {Promise<Stock>} */
const read = async () => (await deals.get("stock")) ?? EMPTY;

/** @param {(stock: Stock) => Stock} change */
const update = (change) => deals.update("stock", (stock) => change(stock ?? EMPTY));

/** Of that grade, or else the nearest. With none asked for, of any. @param {Stock} stock @param {string} game @param {string} [grade] */
function choose({ unplayed }, game, grade) {
  /** @param {Deal} deal */
  const distance = (deal) => (grade ? Math.abs(GRADES.indexOf(deal.grade) - GRADES.indexOf(grade)) : 0);
  return unplayed
    .filter((deal) => deal.game === game)
    .sort((a, b) => distance(a) - distance(b) || (a.seed < b.seed ? -1 : 1))
    .at(0);
}

/** @param {string} game @param {string} [grade] @returns {Promise<Deal | undefined>} */
export async function takeDeal(game, grade) {
  /** @type {Deal | undefined} */
  let taken;
  await update((stock) => {
    taken = choose(stock, game, grade);
    if (!taken) return stock;
    const played = [...stock.played, taken.seed].slice(-REMEMBERED);
    return { ...stock, played, unplayed: stock.unplayed.filter((deal) => deal !== taken) };
  });
  return taken;
}

/** @param {Deal[]} all The oldest first. */
const latestOfEach = (all) =>
  all.filter(
    ({ game, grade }, index) =>
      all.slice(index).filter((later) => later.game === game && later.grade === grade).length <= KEPT_OF_EACH,
  );

export async function restock() {
  const { unplayed, fetchedAt } = await read();
  if (Math.abs(Date.now() - fetchedAt) < (unplayed.length < FEW ? GOOD_FOR_IF_FEW : GOOD_FOR)) return;
  const response = await request("GET", "/deals");
  if (!response.ok) return;
  /** @type {Deal[]} */
  const offered = (await response.json()).deals;
  await update((stock) => {
    const known = new Set([...stock.played, ...stock.unplayed.map(({ seed }) => seed)]);
    const fresh = offered.filter(({ seed }) => !known.has(seed));
    return { ...stock, unplayed: latestOfEach([...stock.unplayed, ...fresh]), fetchedAt: Date.now() };
  });
}
