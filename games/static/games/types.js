/**
 * @typedef {Record<string, string[]>} Piles
 * @typedef {Record<string, boolean | number | string>} Options
 * @typedef {{ from: string, count: number, to: string }} Move
 * @typedef {{ pile: string, index: number }} Spot A card in a pile. The index is -1 where there is none.
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 *
 * @typedef {object} Progress
 * @property {number} seq
 * @property {"playing" | "stuck" | "won" | "lost"} status
 * @property {number} placed
 * @property {number} hidden
 * @property {number} moves
 * @property {number} redeals
 * @property {boolean} clean
 *
 * @typedef {Progress & { piles: Piles, legal: string[], can_undo: boolean }} View
 *
 * @typedef {object} AttemptFields
 * @property {string} id
 * @property {string} game
 * @property {Options} options
 * @property {boolean} ranked
 * @property {string} started_at
 * @property {number} milliseconds
 * @property {string | null} [hint]
 * @property {boolean | null} [winnable]
 *
 * @typedef {View & AttemptFields} Attempt Without `piles` and `legal` where they would be spoilers.
 *
 * @typedef {object} Forecast What a game's moves do, judged from the visible cards. The server decides.
 * @property {number} goal
 * @property {(piles: Piles) => string[]} cardMoves
 * @property {(piles: Piles) => number} placed
 * @property {(used: number) => boolean} hasRedeal
 * @property {(move: Move) => boolean} isFinal A move that cannot be played back.
 *
 * @typedef {object} PileLayout
 * @property {Box} box
 * @property {number[]} offsets How far down each card lies.
 * @property {number} [strip] How much shows of a covered face-up card.
 * @property {string} [mark] A class for the pile.
 * @property {string} [emblem] The symbol on the empty pile.
 *
 * @typedef {object} Layout
 * @property {number} width Of a card.
 * @property {number} height Of a card.
 * @property {Record<string, PileLayout>} piles
 * @property {{ card: string, suitOnly: boolean, box: Box }[]} ornaments Cards that are drawn, but are no part of the position.
 *
 * @typedef {object} Look How a game lies on the table, and how it is put into words.
 * @property {(piles: Piles, width: number, height: number) => Layout} layout
 * @property {string[][]} grid The piles as the arrow keys pass through them.
 * @property {boolean} fetches Whether tapping an empty pile brings its card.
 * @property {(piles: Piles, pile: string) => string[]} partners
 * @property {(pile: string) => string} nameOf
 * @property {(piles: Piles, pile: string) => string} describe
 * @property {(piles: Piles, pile: string) => string} ruleAt Why a pile did not take a card.
 *
 * @typedef {Forecast & Look} Game
 */
export {};
