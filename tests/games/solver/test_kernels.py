"""What is particular to one game's kernel."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import DECK
from games.rules.game import legal_moves, play, replay, steps
from games.solver import search
from games.solver.beam import Beam
from games.solver.card_sets import code_of
from games.solver.kernels import freecell_words
from games.solver.kernels.yukon import is_safe
from tests.support.games import ORKENVANDRING_VARIANTS, dealt, freecell, klondike, wander, yukon
from tests.support.small import can_be_won, small_klondike, small_yukon

seeds = st.integers(0, 10**6).map(str)
# Those whose kernels pack whole positions and make the rules' own moves.
literal_games = st.one_of(
    seeds.map(lambda seed: dealt("yukon", seed)),
    st.builds(
        lambda seed, options: dealt("orkenvandring", seed, **options),
        seeds,
        st.sampled_from(ORKENVANDRING_VARIANTS),
    ),
)


@given(literal_games, st.randoms(use_true_random=False))
def test_a_kernel_has_the_moves_of_the_rules(start, dice):
    kernel = search.kernel_for(start)
    for game in steps(start, wander(start, dice)[0]):
        moves = kernel.write(kernel.legal(kernel.pack(game.position)))
        assert sorted(moves) == sorted(game.rules.card_moves(game.position))


@given(literal_games)
def test_a_kernel_reaches_the_positions_and_values_of_the_rules(start):
    kernel = search.kernel_for(start)
    beam = Beam(kernel, 3, math.inf)
    for depth, layer in enumerate(beam.layers(kernel.pack(start.position)[None], 40)):
        reached = kernel.pack(replay(start, kernel.write(beam.line_to(depth, 0)[1])).position)
        assert sorted(kernel.legal(layer[0])) == sorted(kernel.legal(reached))
        assert kernel.value(layer[0]) == pytest.approx(kernel.value(reached))


def test_only_lost_positions_are_called_hopeless():
    dice = random.Random(2)
    positions = [small_yukon(dice) for _ in range(200)]
    hopeless = [game for game in positions if search.kernel_for(game).is_hopeless(100_000)]
    assert len(hopeless) >= 10
    assert not any(map(can_be_won, hopeless))


def test_a_card_is_safe_to_send_up_only_when_nothing_can_be_put_on_it():
    kernel = search.kernel_for(dealt())
    for up, safe in (("AS AH AD", True), ("AS AD", False)):  # The ace of hearts may carry cards onto the two.
        packed = kernel.pack(yukon(up, t1="2S", t7="9C").position)
        [move] = kernel.legal(packed)
        assert is_safe(packed, move) == safe


@pytest.mark.parametrize(
    "options", [options for options in ORKENVANDRING_VARIANTS if options["redeals"] == "unlimited"], ids=str
)
def test_every_variant_is_won_with_unlimited_redeals(options):
    game = dealt("orkenvandring", **options)
    assert replay(game, search.solve(game, 60).moves).is_won


# The 8 of diamonds covers the 7, and the only nine that is not buried under it is up.
WAY_BACK_DOWN = {
    "t1": "TH",
    "t2": "*7D *9C 8D",
    "t3": "KS QH JC",
    "w": "QS JS TS KH JH KC QC TC KD QD JD TD 9D",
}


def test_klondike_is_won_by_bringing_a_card_down():
    game = klondike("9S 9H 6D 8C", **WAY_BACK_DOWN)
    line = search.solve(game, 60).moves
    assert any(move.startswith("f1-") for move in line)
    assert replay(game, line).is_won


def test_klondikes_proof_of_loss_agrees_with_a_search_that_prunes_less():
    dice, verdicts = random.Random(3), []
    for game in (small_klondike(dice) for _ in range(30)):
        verdicts.append(search.search(game, 1000, shorter_than=1000).verdict)
        assert search.kernel_for(game).is_hopeless(100_000) == (verdicts[-1] != "winnable")
    assert min(map(verdicts.count, ("winnable", "unwinnable"))) >= 3


def test_klondikes_proof_of_loss_stops_at_the_deadline_and_goes_on_from_there():
    kernel = search.kernel_for(dealt("klondike", "t-125"))
    assert not kernel.is_hopeless(10**6, deadline=0)
    assert not kernel.is_hopeless(2000)
    assert any(kernel.is_hopeless(2000) for _ in range(100))


def test_klondike_with_face_up_cards_out_of_order_is_never_called_lost():
    idle = {"t2": "2C", "t3": "4S", "t4": "4C", "t5": "6S", "t6": "6C", "t7": "8S"}
    assert search.solve(klondike(t1="*KH 2S", **idle), 60).verdict == "unwinnable"
    assert search.solve(klondike(t1="KH 2S", **idle), 60).verdict == "unknown"
    assert search.solve(klondike("JS KH KD JC", t1="QS KS", t2="QC KC"), 60).verdict == "winnable"


def test_freecell_has_the_moves_of_the_rules_but_for_the_order_of_columns_and_cells():
    def outcome(game):
        while move := freecell_words.safe_move((kernel := search.kernel_for(game)).root):
            game = replay(game, kernel.write([move]))
        return freecell_words.key_of(kernel.root)

    dice, compared = random.Random(3), 0
    for cells in (1, 2, 3, 4):
        start = dealt("freecell", "a", cells=cells)
        for on_the_way in list(steps(start, search.solve(start, 60).moves))[::3]:
            game = wander(on_the_way, dice, 2)[1]
            kernel = search.kernel_for(game)
            if not freecell_words.safe_move(kernel.root):
                moves = kernel.moves[: freecell_words.list_moves(kernel.root, cells, kernel.moves)]
                ours = {outcome(replay(game, kernel.write([move]))) for move in moves}
                assert ours == {outcome(play(game, move)) for move in legal_moves(game)} - {outcome(game)}
                compared += 1
    assert compared >= 20


def test_freecell_proves_that_deal_11982_is_lost():
    assert search.solve(dealt("freecell", number=11982), 60).verdict == "unwinnable"


def test_freecell_is_won_with_all_the_cards_in_one_column():
    assert search.solve(freecell(t1=" ".join(sorted(DECK, key=code_of)[::-1])), 60).verdict == "winnable"
