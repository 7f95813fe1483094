/** The way to a game that the device deals by itself. */

/** @param {{ game?: unknown }} deal As for `POST /attempts`. */
export const addressOnDevice = (deal) => `/offline/${deal.game}#deal=${encodeURIComponent(JSON.stringify(deal))}`;

/**
 * Where to go for a practice deal that the site could not be reached for. It throws the error again unless a service
 * worker keeps the table.
 * @param {unknown} error @param {{ game?: unknown }} deal
 */
export async function fallOver(error, deal) {
  const isUnreachable = !(/** @type {{ code?: string }} */ (error).code);
  if (isUnreachable && deal.game && (await navigator.serviceWorker?.getRegistration())?.active) {
    return addressOnDevice(deal);
  }
  throw error;
}
