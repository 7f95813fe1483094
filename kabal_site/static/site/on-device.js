/** The way to a game that the device deals by itself. */
import { whileLineLives } from "./line.js";

// Little is lost by giving up on the server, so the line gets less time than for other calls.
const PATIENCE = 1500;

/** @param {{ game?: unknown }} deal As for `POST /attempts`. */
export const addressOnDevice = (deal) => `/offline/${deal.game}#deal=${encodeURIComponent(JSON.stringify(deal))}`;

/**
 * The server's reply, or where the device deals instead if the site cannot be reached and a service worker keeps the table.
 * @param {Promise<any>} asking @param {{ game?: unknown }} deal @returns {Promise<{ id?: string, elsewhere?: string }>}
 */
export async function orOnDevice(asking, deal) {
  if (!deal.game || !navigator.serviceWorker?.controller) return asking;
  return whileLineLives(asking, PATIENCE).catch((error) => {
    if (error.code) throw error;
    return { elsewhere: addressOnDevice(deal) };
  });
}
