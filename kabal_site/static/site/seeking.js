/** Waits for a winnable deal that is not in stock, behind the dialog of `games/seeking.html`. */
import { ask, dialog, pause } from "./page.js";

const ASK_EVERY = 1500;

/**
 * @template Started
 * @param {(deal: Record<string, unknown>) => Promise<Started>} start @param {Record<string, unknown>} deal
 * @returns {Promise<Started | null>} Null if the player gave up.
 */
export async function seek(start, deal) {
  const question = dialog("seeking");
  const takesAny = ask("seeking");
  try {
    for (;;) {
      await Promise.race([pause(ASK_EVERY), takesAny]);
      if (!question.open) break;
      const started = await start(deal).catch((error) => {
        if (error.code !== "deal_not_ready") throw error;
      });
      if (started) return question.open || (await takesAny) ? started : null;
    }
  } finally {
    question.close();
  }
  return (await takesAny) ? start({ game: deal.game, options: deal.options }) : null;
}
