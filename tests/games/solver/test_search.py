import json
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import DECK, RANKS
from games.rules.game import deal, legal_moves, play, replay, steps
from games.rules.notation import REDEAL
from games.rules.orkenvandring import WIDTH
from games.rules.registry import rules_for
from games.solver import search
from games.solver.beam import Beam
from games.solver.picking import pick
from games.solver.yukon import is_safe
from tests.support.games import EVERY_VARIANT, SEED, dealt, hinted_line, wander, yukon
from tests.support.site import kabal

NO_MOVE, UNDECIDED = "60121", "tune-0"
seeds = st.integers(0, 10**6).map(str)
games = st.one_of(
    seeds.map(lambda seed: dealt("yukon", seed)),
    st.builds(
        lambda seed, options: dealt("orkenvandring", seed, **options), seeds, st.sampled_from(EVERY_VARIANT)
    ),
)


@pytest.fixture(autouse=True, scope="module")
def compiled():
    search.warm_up()


def can_be_won(start):
    """Every position, by the rules package alone."""
    seen, waiting = set(), [start]
    while waiting:
        game = waiting.pop()
        if game.is_won:
            return True
        for after in (play(game._replace(seq=0), move) for move in legal_moves(game)):
            if (key := (after.position, after.redeals)) not in seen:
                seen.add(key)
                waiting.append(after)
    return False


def small_yukon(dice):
    """The highest ranks, heaped so that the position is often lost."""
    ranks = RANKS[-dice.choice([3, 4, 4, 5]) :]
    cards = [card for card in DECK if card[0] in ranks]
    dice.shuffle(cards)
    cuts = [0, *sorted(dice.sample(range(1, len(cards)), dice.choice([1, 2, 4, 6]))), len(cards)]
    columns = {}
    for number, (start, end) in enumerate(pairwise(cuts), 1):
        down = dice.randrange(end - start)
        columns[f"t{number}"] = " ".join("*" * (at < down) + card for at, card in enumerate(cards[start:end]))
    return yukon(" ".join(RANKS[-len(ranks) - 1] + suit for suit in "SHDC"), **columns)


def small_field(dice):
    """A won table with the ends of its rows shuffled."""
    options = dice.choice(EVERY_VARIANT) | {"redeals": dice.choice([0, 0, 1])}
    rules = rules_for("orkenvandring", options)
    cells = [(rank + suit,) if rank else () for suit in "SHDC" * rules.decks for rank in (*RANKS[1:], "")]
    if rules.decks == 1:
        loose = [cell for cell in range(len(cells)) if cell % WIDTH >= dice.choice([8, 9, 10])]
    else:
        loose = [cell for cell in range(3 * WIDTH) if cell % WIDTH >= 10]
    for cell, held in zip(loose, dice.sample([cells[cell] for cell in loose], len(loose)), strict=True):
        cells[cell] = held
    return deal(rules, str(dice.random()), tuple(cells))


@given(games, st.randoms(use_true_random=False))
def test_a_kernel_has_the_moves_of_the_rules(start, dice):
    kernel = search.kernel_for(start.rules)
    for game in steps(start, wander(start, dice)[0]):
        moves = map(kernel.write, kernel.legal(kernel.pack(game.position)))
        assert sorted(moves) == sorted(game.rules.card_moves(game.position))


@given(games)
def test_a_kernel_reaches_the_positions_and_values_of_the_rules(start):
    kernel = search.kernel_for(start.rules)
    beam = Beam(kernel, 3, float("inf"))
    for depth, layer in enumerate(beam.layers(kernel.pack(start.position)[None], 40)):
        reached = kernel.pack(replay(start, beam.line_to(depth, 0)[1]).position)
        assert sorted(kernel.legal(layer[0])) == sorted(kernel.legal(reached))
        assert kernel.value(layer[0]) == pytest.approx(kernel.value(reached))


@pytest.mark.parametrize("small", [small_yukon, small_field])
def test_on_small_positions_the_verdict_is_that_of_a_search_without_pruning(small):
    dice, verdicts = random.Random(1), []
    for _ in range(150):
        game = small(dice)
        verdicts.append(search.solve(game, 60).verdict)
        assert verdicts[-1] == ("winnable" if can_be_won(game) else "unwinnable"), game.position
    assert min(verdicts.count("winnable"), verdicts.count("unwinnable")) >= 10


def test_only_lost_positions_are_called_hopeless():
    dice, kernel = random.Random(2), search.kernel_for(rules_for("yukon"))
    positions = [small_yukon(dice) for _ in range(200)]
    hopeless = [game for game in positions if kernel.is_hopeless(kernel.pack(game.position), 100_000)]
    assert len(hopeless) >= 10
    assert not any(map(can_be_won, hopeless))


@given(seeds)
def test_no_position_on_a_winning_line_is_called_hopeless(seed):
    start = dealt("yukon", seed)
    kernel = search.kernel_for(start.rules)
    line = search.search(start, 24).moves
    for game in list(steps(start, line))[: len(line) : 3]:
        assert not kernel.is_hopeless(kernel.pack(game.position), 2000)


def test_a_card_is_safe_to_send_up_only_when_nothing_can_be_put_on_it():
    kernel = search.kernel_for(rules_for("yukon"))
    for up, safe in (("AS AH AD", True), ("AS AD", False)):  # The ace of hearts may carry cards onto the two.
        packed = kernel.pack(yukon(up, t1="2S", t7="9C").position)
        [move] = kernel.legal(packed)
        assert is_safe(packed, move) == safe


@pytest.mark.parametrize(
    "options", [options for options in EVERY_VARIANT if options["redeals"] == "unlimited"], ids=str
)
def test_every_variant_is_won_with_unlimited_redeals(options):
    game = dealt("orkenvandring", **options)
    assert replay(game, search.solve(game, 60).moves).is_won


def test_a_search_that_is_cut_short_says_unknown():
    assert search.solve(dealt("orkenvandring", redeals=0), 1e-9).verdict == "unknown"
    assert search.search(dealt("orkenvandring", redeals=0), 1).verdict == "unknown"


def test_shortening_gives_a_shorter_win():
    line = search.shorten(dealt(), hinted_line(), 400)
    assert replay(dealt(), line).is_won
    assert len(line) < len(hinted_line())


def test_the_picker_skips_a_seed_with_no_first_move_and_one_that_it_gives_up_on():
    rules = rules_for("yukon")
    assert not legal_moves(deal(rules, NO_MOVE))
    assert search.search(deal(rules, UNDECIDED), 1000).verdict == "unknown"
    seed, line = pick(rules, [NO_MOVE, UNDECIDED, SEED], 24, redeals=False)
    assert seed == SEED
    assert replay(dealt(), line).is_won


def test_the_command_solves_from_the_last_position_and_names_a_bad_file(tmp_path):
    played = hinted_line("orkenvandring")[: hinted_line("orkenvandring").index(REDEAL)]
    records = [
        {"game": "orkenvandring", "seed": SEED, "moves": [*played, "resign"]},
        {"game": "orkenvandring", "seed": SEED, "moves": played, "options": {"redeals": 0}},
        {"game": "yukon", "seed": SEED, "moves": hinted_line()},
        {"game": "whist", "seed": SEED},
    ]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.json").write_text(json.dumps(record))
    done = kabal("solve", *sorted(tmp_path.iterdir()), "--json", KABAL_DATA_DIR=tmp_path / "unused")
    resigned, stuck, won, bad = map(json.loads, done.stdout.splitlines())
    assert replay(dealt("orkenvandring"), [*played, *resigned["moves"]]).is_won
    assert (stuck, won) == ({"verdict": "unwinnable", "moves": []}, {"verdict": "winnable", "moves": []})
    assert (done.returncode, bad["error"]["code"], (tmp_path / "unused").exists()) == (2, "unreadable", False)
