"""The chance to win a game of Spider, from rollouts that are cut short at a row of the stock."""

import numpy as np

from games.robots.minds.spider_judgement import phase_of
from games.robots.minds.spider_rollouts import play_on
from games.robots.minds.spider_search import Tree
from games.robots.minds.spider_weights import JUDGEMENTS, ODDS
from games.robots.worlds import orders, unseen_cards
from games.rules.memory import Knowledge
from games.rules.spider import COLUMNS, STOCK
from games.solver.compiled import Array
from games.solver.kernels.spider_positions import BLANK, BREAKS, MADE, ON_TABLE, face_of

ROLLOUT_POSITIONS = 60
SURE = 1 << 16


def faces_in_worlds(known: Knowledge, worlds: int) -> Array:
    """A row for each world: the face of each card, by the number that `packed` gives it."""
    piles = known.position[STOCK], *known.position[:COLUMNS]
    seen = np.array([face_of(card) for pile in piles for card in pile], np.uint8)
    unseen = np.array([face_of(card) for card in unseen_cards(known)], np.uint8)
    faces = np.tile(seen, (worlds, 1))
    faces[:, seen == BLANK] = unseen[orders(known, worlds)]
    return faces


def signs_of(ends: Array, costs: Array, move_price: int) -> Array:
    """What `ODDS` weighs, for each position."""
    breaks, counts = ends[:, BREAKS : BREAKS + COLUMNS].astype(np.int64), ends.astype(np.int64)
    cost = costs - move_price * counts[:, MADE]
    return np.stack([np.ones_like(cost), cost, breaks.sum(1), breaks.min(1), counts[:, ON_TABLE]], 1)


def chances(state: Array, faces: Array, rows: int, suits: int) -> tuple[Array, Array]:
    """For each world the chance out of SURE when only `rows` are left to deal, and the moves made by then."""
    ends, costs = np.tile(state, (len(faces), 1)), np.empty(len(faces), np.int64)
    play_on(ends, faces, rows, Tree.with_room_for(ROLLOUT_POSITIONS), JUDGEMENTS, costs)
    made = ends[:, MADE].astype(np.int64)
    if not rows:
        return SURE * (ends[:, ON_TABLE] == 0), made
    move_price = JUDGEMENTS[phase_of(ends[0])].prices.move
    odds = signs_of(ends, costs, move_price) @ ODDS[suits][min(rows, 5) - 1] / SURE
    # Shaped like the logistic curve, but a square root is rounded alike on every machine.
    return (SURE / 2 * (1 + odds / np.sqrt(1 + odds * odds))).astype(np.int64), made
