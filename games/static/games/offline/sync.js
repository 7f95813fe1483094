/** Finished games go up, and deals come down. */
/** @import { Saved } from "./types.js" */
import { call, request } from "../../site/api.js";
import { kept } from "../../site/storage.js";
import { changeGame, currentPlayer, games, isFinished, isOwn, ownGames } from "./saved.js";
import { restock } from "./stock.js";

/** These are about the game itself. After any other answer it is sent again. */
const REFUSALS = ["illegal_move", "unreadable", "too_large", "invalid_request", "not_finished"];
const FIRST_WAIT = 2000;
const LONGEST_WAIT = 120_000;
// Long enough for an open result to link to the stored game.
const KEPT_ONCE_SENT = 3600_000;

const lastPlayer = kept("last-player");
let wait = FIRST_WAIT;
let timer = 0;

/** @param {string} key @param {Partial<Saved>} fields */
const note = (key, fields) => changeGame(key, (saved) => saved && { ...saved, ...fields });

/**
 * Games follow their player as those on the server do. Nobody's go to the first who comes, and a guest's to the account
 * that it was merged into: the one that took its place here with no signing out between, and left nothing of it.
 */
async function settleOwners() {
  const [before, player] = [lastPlayer.get(), currentPlayer()];
  /** @type {Saved[]} */
  const all = player ? await games.all() : [];
  const hasLeftGames = before && before !== player && all.some((saved) => saved.player === before);
  const { status } = hasLeftGames ? await request("GET", `/players/${before}`) : { status: 200 };
  if (status !== 200 && status !== 404) throw new Error("It is not known what became of the last player.");
  for (const saved of all) {
    if (!saved.player || (status === 404 && saved.player === before)) await note(saved.key, { player });
  }
  lastPlayer.set(player);
}

/** @param {Saved} saved */
async function send({ key, game, options, seed, moves, times, startedAt }) {
  try {
    const body = { key, game, options, seed, moves, times, started_at: startedAt };
    const { id } = await call("POST", "/attempts/offline", body);
    await note(key, { attempt: id, player: currentPlayer(), changedAt: Date.now() });
  } catch (error) {
    const { code = "", message } = /** @type {Error & { code?: string }} */ (error);
    if (!REFUSALS.includes(code)) throw error;
    await note(key, { refusal: message });
  }
}

async function sendFinished() {
  await settleOwners();
  for (const saved of (await ownGames()).reverse()) {
    if (isFinished(saved) && !saved.attempt && !saved.refusal && isOwn(saved)) await send(saved);
  }
  await settleOwners(); // Sending may have made a guest.
  for (const saved of await games.all()) {
    if (saved.attempt && (!isOwn(saved) || Date.now() - saved.changedAt > KEPT_ONCE_SENT))
      await games.remove(saved.key);
  }
}

/** It never fails: what could not be sent is tried again for as long as the page is open. */
export async function sync() {
  clearTimeout(timer);
  if (!isSecureContext || !navigator.onLine) return;
  try {
    // One tab at a time, or two could each make a guest.
    await navigator.locks.request("sending-games", sendFinished);
    wait = FIRST_WAIT;
  } catch {
    clearTimeout(timer);
    timer = setTimeout(sync, wait * (1 + Math.random()));
    wait = Math.min(2 * wait, LONGEST_WAIT);
  }
  await restock().catch(() => {}); // The next page tries again.
}
