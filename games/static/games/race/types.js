/**
 * @import { Options } from "../types.js"
 * @import { Player } from "../live/names.js"
 *
 * @typedef {object} Standing
 * @property {number | null} rank
 * @property {Player} player
 * @property {string} attempt
 * @property {string} status
 * @property {boolean} played
 * @property {number} placed
 * @property {number} hidden
 * @property {number} milliseconds
 *
 * @typedef {object} Race
 * @property {string} id
 * @property {string} game
 * @property {Options} options
 * @property {"waiting" | "running" | "finished"} status
 * @property {Player | null} host
 * @property {boolean} deal_ready
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {string | null} starts_at
 * @property {string | null} closes_at
 * @property {string | null} rematch
 * @property {boolean} rematch_waiting
 * @property {Standing[]} standings
 */
export {};
