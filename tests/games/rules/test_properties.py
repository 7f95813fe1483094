"""What holds in every game, whatever is played."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.play.submissions import Hint
from games.rules.cards import RANKS, SUITS
from games.rules.errors import IllegalMove
from games.rules.game import legal_moves, play, replay, steps
from games.rules.notation import DRAW, REDEAL, write_move, write_pair
from games.rules.registry import GAMES
from games.rules.view import view
from tests.support.games import EVERY_VARIANT, dealt, variant_name, wander, with_unseen_shuffled

seeds = st.text(min_size=1, max_size=8)
randoms = st.randoms(use_true_random=True)


def counted_afresh(game):
    piles = view(game)["piles"]
    if game.rules.name == "pyramid":
        return sum(not cards for name, cards in piles.items() if name[0] == "p")
    if game.rules.name != "orkenvandring":
        return sum(len(cards) for name, cards in piles.items() if name[0] == "f")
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
            if game.rules.can_undo(move) and not play(game, move).is_over:
                assert replay(game, [move, "undo"]).position == game.position
    assert view(replay(start, log)) == view(live)
    return live


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=30)
@given(seeds, randoms)
def test_no_card_is_lost_undo_restores_and_replay_equals_live_play(game, seed, random):
    check_every_step(dealt(game, seed), random)


def answers(game):
    """What the rules say to every play that can be written: None, or why not."""
    names, said = game.rules.pile_names, {}
    moves = (
        write_move(source, count, target)
        for source, cards in zip(names, game.position, strict=True)
        for count in range(1, len(cards) + 1)
        for target in names
    )
    pairs = {write_pair(one, other) for one in names for other in names}
    for entry in (DRAW, REDEAL, *moves, *pairs):
        try:
            play(game, entry)
            said[entry] = None
        except IllegalMove as refusal:
            said[entry] = (refusal.reason, refusal.parts)
    return said


def accepted_plays(game):
    return sorted(entry for entry, refusal in answers(game).items() if refusal is None)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(seeds, randoms, st.integers(0, 60))
def test_the_listed_plays_are_exactly_those_that_are_accepted(game, seed, random, length):
    _, reached = wander(dealt(game, seed), random, length)
    assert accepted_plays(reached) == sorted(legal_moves(reached))


@pytest.mark.parametrize("variant", EVERY_VARIANT, ids=variant_name)
def test_the_same_holds_in_every_variant(variant):
    live = check_every_step(dealt(variant[0], "variant", **variant[1]), Random(str(variant)), length=260)
    assert accepted_plays(live) == sorted(legal_moves(live))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(seeds, randoms, st.integers(0, 80))
def test_no_view_refusal_or_hint_depends_on_an_unseen_card(game, seed, random, length):
    _, real = wander(dealt(game, seed), random, length)
    other = with_unseen_shuffled(real, random)
    assert view(other) == view(real._replace(undo=None))
    assert answers(other) == answers(real)
    assert Hint.simple(other, 100) == Hint.simple(real, 100)
