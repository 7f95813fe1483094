/**
 * @import { Options } from "../types.js"
 * @import { Player } from "../live/names.js"
 *
 * @typedef {object} Side
 * @property {"person" | "recording" | "robot"} kind
 * @property {Player | null} player
 * @property {string | null} attempt
 * @property {"novice" | "club" | "master" | null} level
 * @property {{ status: string, placed: number } | null} progress
 * @property {"won" | "lost" | "drawn" | null} result
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {string} game
 * @property {Options} options
 * @property {"seeking" | "running" | "finished"} status
 * @property {boolean | null} rated
 * @property {string | null} starts_at
 * @property {string | null} closes_at
 * @property {string | null} rematch
 * @property {Side[]} sides
 */
export {};
