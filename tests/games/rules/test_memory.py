"""What a player knows is exactly what has been face up."""

from collections import Counter
from random import Random

import pytest

from games.rules.cards import UNKNOWN
from games.rules.game import deal, replay, steps
from games.rules.memory import UNSEEN, Knowledge, memory_of
from games.rules.notation import standing_moves
from games.rules.registry import GAMES
from tests.support.games import EVERY_VARIANT, dealt, variant_name, wander

VARIANTS = [(game, options) for game, options in EVERY_VARIANT if GAMES[game].hides_cards or not options]
pytestmark = pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)


def wandered(variant):
    start = dealt(variant[0], **variant[1])
    logs = (wander(start, Random(seed), 200)[0] for seed in range(50))
    return start, next(log for log in logs if "redeal" in log or not start.rules.has_redeal(0))


def faces(position):
    return Counter(card.lstrip("*") for pile in position for card in pile if UNKNOWN not in card)


def test_a_card_is_known_once_it_has_been_face_up_even_if_that_was_undone(variant):
    seen = Counter()
    for game in steps(*wandered(variant)):
        seen |= faces(game.rules.as_seen(game.position))
        assert faces(Knowledge.of(game).position) == seen


def test_someone_who_only_looks_at_the_table_learns_the_same(variant):
    start, log = wandered(variant)
    plays, rules = standing_moves(log), start.rules
    known = Knowledge.from_sight(rules, rules.as_seen(start.position), 0)
    for entry, game in zip(plays, list(steps(start, plays))[1:], strict=True):
        known = known.after(entry, rules.as_seen(game.position))
        assert known == Knowledge.of(game)


def test_the_memory_of_a_page_leads_to_what_its_player_knows(variant):
    start, log = wandered(variant)
    for length in range(0, len(log), 7):
        game = replay(start, log[:length])
        memory = memory_of(game, log[:length])
        piles = tuple(tuple(UNSEEN if c == UNKNOWN else c for c in pile) for pile in memory["piles"].values())
        reached = replay(deal(game.rules, "", piles)._replace(redeals=memory["redeals"]), memory["moves"])
        assert reached.position == Knowledge.of(game).position
        assert reached.redeals == game.redeals
