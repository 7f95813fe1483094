/** @import { Player } from "../live/names.js" */
/** @import { Options } from "../types.js" */

/**
 * @typedef {object} Racer A line in a round's standings.
 * @property {number | null} rank
 * @property {Player} player
 * @property {string} attempt
 * @property {string} status
 * @property {boolean} played
 * @property {number} placed
 * @property {number} points
 *
 * @typedef {object} Round
 * @property {number} number
 * @property {string} game
 * @property {Options} options
 * @property {"waiting" | "running" | "finished"} status
 * @property {boolean} deal_ready
 * @property {string | null} starts_at
 * @property {string | null} closes_at
 * @property {(Racer & { milliseconds: number })[]} standings
 *
 * @typedef {object} Line A line in the table.
 * @property {number} rank
 * @property {Player} player
 * @property {number} points
 * @property {number} first_places
 * @property {number} milliseconds
 * @property {(number | null)[]} rounds
 * @property {"first_places" | "milliseconds" | null} decided_by
 * @property {boolean} left
 *
 * @typedef {object} Tournament
 * @property {string} id
 * @property {"waiting" | "running" | "finished"} status
 * @property {Player | null} host
 * @property {boolean} open_boards
 * @property {boolean} joining
 * @property {number} players
 * @property {"in" | "left" | "removed" | null} you
 * @property {Round[]} rounds
 * @property {Line[]} standings
 *
 * @typedef {object} Seat What a table is told.
 * @property {Omit<Round, "standings"> | null} round The latest that has started.
 * @property {Pick<Round, "number" | "starts_at"> | null} next
 * @property {Racer[]} leaders The first two.
 * @property {string | null} host
 * @property {number} players
 * @property {Tournament["you"]} [you]
 * @property {Racer | null} [own]
 */
export {};
