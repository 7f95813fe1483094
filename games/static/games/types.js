/**
 * @typedef {Record<string, string[]>} Piles
 * @typedef {Record<string, boolean | number | string>} Options
 * @typedef {{ piles: Piles, redeals: number }} Position
 * @typedef {{ entry: string, from: string, count: number, to: string }} Move Cards carried to a pile, and what that logs.
 * @typedef {{ pile: string, index: number }} Spot A card in a pile. The index is -1 where there is none.
 * @typedef {{ x: number, y: number }} Point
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
 * @property {{ id: string }} [player]
 * @property {string} [seed] Unless the deal is sealed.
 * @property {number} head_start
 * @property {string} started_at
 * @property {string | null} closes_at
 * @property {string | null} paused_at
 * @property {number} paused_milliseconds
 * @property {number} milliseconds
 * @property {string | null} [hint]
 * @property {string | null} [reason]
 * @property {boolean | null} [winnable]
 *
 * @typedef {View & AttemptFields} Attempt Without `piles` and `legal` where they would be spoilers.
 *
 * @typedef {Position & { moves: string[] }} Memory Where undo stops, with seen cards as `*4D`, and the entries since.
 */

/**
 * What a game's entries do. The server decides; these only spare the player the wait. Their piles hold cards as
 * notation.js describes them, so a face-down card may be known, and a face-up one not yet.
 *
 * @typedef {object} Rules
 * @property {number} goal
 * @property {number} redealLimit
 * @property {(position: Position) => string[]} legal
 * @property {(position: Position, entry: string) => Position | null} apply Null if only the server knows the outcome.
 *   An entry that it does know is taken to cost one move, and undo to cross it.
 * @property {(piles: Piles) => number} placed
 * @property {(piles: Piles) => number} hidden
 * @property {(cards: string[]) => string | null} [leavingFace] If a card can leave a pile as it turns up on top of it,
 *   the one face with which it does.
 * @property {(piles: Piles) => string[]} [safe] Entries that send up a card which can no longer be needed, lowest first.
 * @property {(position: Position) => string[] | null} [finish] Entries that are sure to win, if only formalities are
 *   left. They may stop at a card that has not been seen; ask again when it has.
 * @property {(position: Position) => (Position | null)[]} [successors] A shorter way through the search for a dead end
 *   than one entry at a time. It must leave no gain out of reach.
 */

/**
 * @typedef {object} Action A log word, such as `draw`, as the player meets it.
 * @property {string} name As it stands in a sentence.
 * @property {string} [pile] Tapping this pile plays the word, unless a face-up card lies on top.
 * @property {(position: Position) => string} refusal Why it is not legal now.
 * @property {(piles: Piles) => string[]} [obstacles] The piles that a refusal points at.
 *
 * @typedef {object} Gestures What taps, drops and keys mean.
 * @property {string[][]} grid The piles as the arrow keys pass through them. A later pile lies over an earlier one.
 * @property {(moves: Move[], piles: Piles) => Move | undefined} onTap Which of a card's moves one tap makes, if any.
 * @property {(moves: Move[]) => Move | undefined} [wayUp] Which of them sends it up, at a right-click or a second tap.
 * @property {(piles: Piles, legal: Move[], chosen?: string) => Record<string, string>} keys Each pile's key in a move
 *   of two keys. `chosen` is the pile of the first, once that has been pressed.
 * @property {(pile: string, from: string) => string[]} [standsFor] The piles that a card aimed at this one may go to.
 * @property {Record<string, Action>} [actions]
 * @property {string[]} [buttons] Places in the grid that never hold a card, and are there to play an action.
 * @property {boolean} [fetches] Whether tapping an empty pile brings its card.
 * @property {boolean} [placeFirst] Whether an empty pile can be chosen first, and then the card to go there.
 * @property {boolean} [sendsUp] Whether safe cards go up by themselves for a player who has not said otherwise.
 * @property {boolean} [finishesItself] Whether a finish that wastes no move starts unasked.
 * @property {(piles: Piles, pile: string) => string[]} [partners] Piles to light while this one is pointed at.
 * @property {(view: View) => string | undefined} [offer] The name of one of the game's own offers, if it applies.
 *
 * @typedef {object} Wording
 * @property {(pile: string) => string} nameOf
 * @property {(position: Position, pile: string) => string} describe
 * @property {(piles: Piles, pile: string, spot?: Spot) => string} ruleAt Why a pile did not take the card at `spot`.
 * @property {(piles: Piles, spot: Spot) => string | undefined} [whyStill] Why a face-up card has no move.
 * @property {(before: View, after: View, plainly: string) => string} [narrate] For changes that are no plain move.
 */

/**
 * @typedef {object} PileLayout
 * @property {Box} box Without width, the pile is out of use: it is not drawn, and the arrow keys pass it by.
 * @property {Point[]} [offsets] Where in the box each card lies. Without them, the cards are stacked.
 * @property {number} [strip] How much shows of a covered face-up card.
 * @property {boolean} [open] Whether cards under the top one can be pointed at.
 * @property {number} [dimmed] How many cards, from the bottom, look as if they cannot move.
 * @property {boolean} [gathers] Whether cards that come here line up first, and then leave one by one.
 * @property {string} [mark] Classes for the pile.
 * @property {string} [emblem] The symbol on the empty pile.
 * @property {string} [badge] A short text in the pile's corner.
 *
 * @typedef {object} Layout
 * @property {number} width Of a card.
 * @property {number} height Of a card.
 * @property {Record<string, PileLayout>} piles
 * @property {{ groups: string[], size: number, box: Box }} [legend] Ranks that go together, as `2J`, and their height.
 * @property {{ card: string, suitOnly: boolean, isUndecided: boolean, box: Box }[]} [ornaments] Cards that are drawn, but are no part of the position.
 * @property {string[][]} [lines] The piles line by line, where the grid's rows are folded.
 * @property {Box[]} [bands] Darker patches of felt, which hold together what lies on them.
 *
 * @typedef {{ leftHanded?: boolean, largePrint?: boolean, foldRows?: boolean }} Look How the player wants the table.
 * @typedef {(position: Position, width: number, height: number, look: Look) => Layout} LayOut
 *
 * @typedef {Rules & Gestures & Wording & { layout: LayOut }} Game
 */
export {};
