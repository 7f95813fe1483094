"""What holds in every game, whatever is played."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import RANKS, SUITS
from games.rules.errors import IllegalMove
from games.rules.game import legal_moves, play, replay, steps
from games.rules.notation import write_move
from games.rules.view import view
from tests.support.games import EVERY_VARIANT, dealt, wander

games = st.builds(dealt, st.sampled_from(["yukon", "orkenvandring"]), st.text(min_size=1, max_size=8))
randoms = st.randoms(use_true_random=True)


def counted_afresh(game):
    piles = view(game)["piles"]
    if game.rules.name == "yukon":
        return sum(len(piles[f"f{n}"]) for n in range(1, 5))
    placed = 0
    for number, row in enumerate(sorted({name[0] for name in piles})):
        cards = ["".join(piles[f"{row}{column}"]) for column in range(1, 14)]
        suit = SUITS[number % 4] if game.rules.options["suits"] == "fixed" else cards[0][1:]
        placed += next(n for n, card in enumerate(cards) if n == 12 or card != RANKS[n + 1] + suit)
    return placed


def check_every_step(start, random, length=120):
    log, live = wander(start, random, length)
    for game in steps(start, log):
        assert Counter(card.lstrip("*") for cards in game.position for card in cards) == Counter(
            start.rules.cards
        )
        assert game.placed == counted_afresh(game)
        for move in legal_moves(game)[:1]:
            if move != "redeal" and not play(game, move).is_over:
                assert replay(game, [move, "undo"]).position == game.position
    assert view(replay(start, log)) == view(live)
    return live


@given(games, randoms)
def test_no_card_is_lost_undo_restores_and_replay_equals_live_play(game, random):
    check_every_step(game, random)


def accepted_moves(game):
    accepted = set()
    for source, cards in zip(game.rules.pile_names, game.position, strict=True):
        for count in range(1, len(cards) + 1):
            for target in game.rules.pile_names:
                try:
                    play(game, move := write_move(source, count, target))
                except IllegalMove:
                    continue
                accepted.add(move)
    return accepted


@given(games, randoms, st.integers(0, 60))
def test_the_listed_moves_are_exactly_those_that_are_accepted(game, random, length):
    _, game = wander(game, random, length)
    assert sorted(accepted_moves(game)) == sorted(move for move in legal_moves(game) if move != "redeal")


@pytest.mark.parametrize("options", EVERY_VARIANT, ids=lambda options: "-".join(map(str, options.values())))
def test_the_same_holds_in_every_variant(options):
    random = Random(str(options))
    live = check_every_step(dealt("orkenvandring", "variant", **options), random, length=260)
    assert sorted(accepted_moves(live)) == sorted(move for move in legal_moves(live) if move != "redeal")
