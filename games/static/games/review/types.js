/**
 * @typedef {{ index: number, better: string, loss: number, why: string }} Mistake
 * @typedef {{ index: number, change: number }} Luck
 * @typedef {{ index: number, end: number, wasted: number }} Detour
 *
 * @typedef {object} Review
 * @property {number[]} chances
 * @property {Mistake[]} mistakes
 * @property {Mistake[]} slips They cost rank, as by making a redeal needed, but little chance.
 * @property {Luck[]} luck
 * @property {Detour[]} detours
 * @property {{ moves: number }} [shorter]
 *
 * @typedef {object} Mark A place in the game that the review has something to say about.
 * @property {"mistake" | "slip" | "lucky" | "unlucky" | "detour" | "ending"} kind
 * @property {number} at The step that shows it.
 * @property {number} [end] The step after its last, if it lasts for more than one.
 * @property {number} move Its number, as the table's figure counts.
 * @property {number} cost The chance that it took from the game as it was finished, or for a detour the moves.
 * @property {string} title
 * @property {string} text
 * @property {string} [played] For a mistake, the entry that was made.
 * @property {string} [better]
 * @property {string[]} [turned] For luck, the piles whose top cards are new.
 */
export {};
