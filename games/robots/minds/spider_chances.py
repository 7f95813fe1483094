"""The chance to win a game of Spider, from rollouts that are cut short at a row of the stock."""

import numpy as np

from games.robots.minds.spider_judgement import phase_of
from games.robots.minds.spider_rollouts import play_on
from games.robots.minds.spider_search import Tree
from games.robots.minds.spider_weights import JUDGEMENTS, ODDS, ODDS_UNIT
from games.robots.worlds import orders, unseen_cards
from games.rules.memory import Knowledge
from games.rules.spider import COLUMNS, STOCK
from games.solver.compiled import Array
from games.solver.kernels.spider_positions import BLANK, BREAKS, MADE, ON_TABLE, face_of

ROLLOUT_POSITIONS = 100


def faces_in_worlds(known: Knowledge, worlds: int) -> Array:
    """A row for each world: the face of each card, by the number that `packed` gives it."""
    piles = known.position[STOCK], *known.position[:COLUMNS]
    seen = np.array([face_of(card) for pile in piles for card in pile], np.uint8)
    unseen = np.array([face_of(card) for card in unseen_cards(known)], np.uint8)
    faces = np.tile(seen, (worlds, 1))
    faces[:, seen == BLANK] = unseen[orders(known, worlds)]
    return faces


def signs_of(ends: Array, costs: Array) -> Array:
    """What `ODDS` weighs. The positions have as many rows left, and the moves made do not count."""
    counts = ends.astype(np.int64)
    breaks = counts[:, BREAKS : BREAKS + COLUMNS]
    cost = costs - JUDGEMENTS[phase_of(ends[0])].prices.move * counts[:, MADE]
    return np.stack([np.ones_like(cost), cost, breaks.sum(1), breaks.min(1), counts[:, ON_TABLE]], 1)


def chances(state: Array, faces: Array, rows: int, suits: int) -> Array:
    """For each world, once only `rows` are left to deal. With none left, the game is played to its end."""
    ends, costs = np.tile(state, (len(faces), 1)), np.empty(len(faces), np.int64)
    play_on(ends, faces, rows, Tree.with_room_for(ROLLOUT_POSITIONS), JUDGEMENTS, costs)
    if not rows:
        return np.where(ends[:, ON_TABLE], 0.0, 1.0)
    fitted = ODDS[suits][:rows][-1]  # A layout may have more rows than a deal.
    odds = signs_of(ends, costs) @ fitted / ODDS_UNIT
    # Shaped like the logistic curve, but a square root is rounded alike on every machine.
    chance: Array = (1 + odds / np.sqrt(1 + odds * odds)) / 2
    return chance
