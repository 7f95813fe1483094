/** @import { Options, Piles, Position, Progress } from "../types.js" */

/**
 * @typedef {(cards: string[], round: number) => Promise<string[]>} Shuffle The order that a game's seed gives.
 *
 * @typedef {object} Dealing What a game adds to its `Rules` to be played with no server. It is in its `dealing.js`.
 * @property {(shuffle: Shuffle) => Promise<Piles>} deal With face-down cards as `*4D`.
 * @property {(position: Position, shuffle: Shuffle) => Promise<Piles>} [redeal] One that `apply` cannot know. It costs
 *   no move, and undo stops at it.
 * @property {Options} [next] The options of the next deal, where they alone say what is dealt.
 *
 * @typedef {object} Wish A deal that is asked for, as in `POST /attempts`.
 * @property {string} game
 * @property {Options} [options]
 * @property {string} [grade]
 * @property {boolean} [winnable]
 * @property {string} [seed]
 * @property {string} [again] The key of a game on the device.
 *
 * @typedef {object} Saved A game as the device stores it.
 * @property {string} key
 * @property {string} player Whose it is, or "" if the browser had no player.
 * @property {string} game
 * @property {Options} options
 * @property {string} seed
 * @property {string | null} grade Set if the deal is known to be winnable.
 * @property {Pick<Wish, "grade" | "winnable">} wanted
 * @property {string[]} moves
 * @property {number[]} times For each entry, the milliseconds since the start, less pauses.
 * @property {number} elapsed What the clock showed when this was stored.
 * @property {boolean} isPaused
 * @property {string} startedAt
 * @property {number} changedAt
 * @property {Progress["status"]} status
 * @property {number} placed
 * @property {number} goal
 * @property {string} [attempt] Its id on the server, once it is stored there.
 * @property {string} [refusal] Why the server would not store it.
 */
export {};
