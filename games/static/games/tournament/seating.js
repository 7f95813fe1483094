/** Takes a player to the table of the round that is starting. */
/** @import { Round } from "./types.js" */
import { pause } from "../../site/page.js";
import { kept } from "../../site/storage.js";

/** The end of the countdown is left for the table to load in. */
const LOADING = 3500;
/** Milliseconds that the server is given for each player's sockets. */
const RUSH_A_PLAYER = 16;
const seatedAt = kept("seated-at", "sessionStorage");
let timer = 0;
let turn = pause(0);

/** When the table may ask for the standings. In a round's first moments, the games' own sockets go first. */
export const ourTurn = () => turn;

/** @param {number} crowd Those who were dealt their cards together. */
export const queueBehind = (crowd) => (turn = pause(crowd * RUSH_A_PLAYER * Math.random()));

/** At a random moment in the countdown, so that a crowd does not come at once. @param {string} id @param {Pick<Round, "number" | "starts_at">} round @param {number} skew */
export function goToTable(id, { number, starts_at }, skew) {
  const spare = Date.parse(starts_at ?? "") - Date.now() - skew - LOADING;
  timer ||= setTimeout(() => location.assign(`/tournaments/${id}/rounds/${number}/table`), spare * Math.random());
}

/** @param {string} attemptId */
export const noteAsSeated = (attemptId) => seatedAt.set(attemptId);

/** One who has been at a table and left it, as a host must, is not sent back. @param {string} attemptId */
export const hasBeenSeated = (attemptId) => seatedAt.get() === attemptId;
