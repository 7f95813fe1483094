/** The games on this device, and word of their changes, in this tab and the others. */
/** @import { Saved } from "./types.js" */
import { cookie } from "../../site/api.js";
import { kept } from "../../site/storage.js";
import { shelf } from "../../site/store.js";
import { movesOf } from "../notation.js";

export const games = shelf("games");
/** A deal like the last one, for Just play. */
export const lastDeal = kept("last-device-deal");
const otherTabs = new BroadcastChannel("saved-games");
const thisTab = new EventTarget();

export const currentPlayer = () => cookie("kabal_player");

/** Another player's games wait, unseen, until that player is back. @param {{ player: string }} saved */
export const isOwn = ({ player }) => !player || player === currentPlayer();

/** @param {Saved} saved */
export const isFinished = ({ status }) => status === "won" || status === "lost";

/** Where the last play stands in the log, or -1. @param {Saved} saved */
export const lastPlay = ({ moves }) =>
  moves.findLastIndex((entry) => movesOf(entry).length > 0 || entry === "draw" || entry === "redeal");

/** @param {Pick<Saved, "game" | "key">} saved */
export const addressOf = ({ game, key }) => `/offline/${game}#${key}`;

/** The latest first. @returns {Promise<Saved[]>} */
export const ownGames = async () => (await games.all()).filter(isOwn).sort((a, b) => b.changedAt - a.changedAt);

/** @param {string} key @param {(saved: Saved | undefined) => Saved | undefined} change @returns {Promise<Saved>} */
export async function changeGame(key, change) {
  const saved = await games.update(key, change);
  otherTabs.postMessage(key);
  thisTab.dispatchEvent(new MessageEvent("message", { data: key }));
  return saved;
}

/** @param {(key: string) => unknown} listener */
export function onChange(listener) {
  for (const source of [otherTabs, thisTab]) {
    source.addEventListener("message", (event) => listener(/** @type {MessageEvent} */ (event).data));
  }
}
