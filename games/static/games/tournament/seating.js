/** Takes a player to the table of the round that is starting. */
/** @import { Round } from "./types.js" */
import { kept } from "../../site/storage.js";

/** The end of the countdown is left for the table to load in. */
const LOADING = 3500;
const seatedAt = kept("seated-at", "sessionStorage");
let timer = 0;

/** At a random moment in the countdown, so that a crowd does not come at once. @param {string} id @param {Pick<Round, "number" | "starts_at">} round @param {number} skew */
export function goToTable(id, { number, starts_at }, skew) {
  const spare = Date.parse(starts_at ?? "") - Date.now() - skew - LOADING;
  timer ||= setTimeout(() => location.assign(`/tournaments/${id}/rounds/${number}/table`), spare * Math.random());
}

/** @param {string} attemptId */
export const noteAsSeated = (attemptId) => seatedAt.set(attemptId);

/** One who has been at a table and left it, as a host must, is not sent back. @param {string} attemptId */
export const hasBeenSeated = (attemptId) => seatedAt.get() === attemptId;
