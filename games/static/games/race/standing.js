/** @import { Standing } from "./types.js" */

/** @param {Standing} standing */
export const isPlaying = ({ status }) => status === "playing" || status === "stuck";

/** Their game is over, and they never moved a card. @param {Standing} standing */
export const satOut = (standing) => !standing.played && !isPlaying(standing);
