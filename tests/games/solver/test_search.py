"""What holds for the solver in every game."""

import json
import math
import random
import subprocess
import sys
from collections import Counter

import pytest

from games.rules.game import deal, legal_moves, replay
from games.rules.notation import REDEAL
from games.rules.registry import GAMES, rules_for
from games.solver import search
from games.solver.beam import Beam, Layer, keep_best
from games.solver.kernel import Kernel, Solution
from games.solver.picking import pick
from tests.support.games import EVERY_VARIANT, SEED, dealt, hinted_line, variant_name, wander
from tests.support.site import environment, kabal
from tests.support.small import SMALL, can_be_won

NO_MOVE, UNDECIDED = "60121", "tune-0"
SEARCH_EVERY_VARIANT = """
from games.solver.search import search, kernel_for
from tests.support.games import EVERY_VARIANT, dealt
for game, options in EVERY_VARIANT:
    search(dealt(game, **options), 30, redeals=False)
    kernel_for(dealt(game, **options)).is_hopeless(3000)
    kernel_for(dealt(game, **options)).quick_win()
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_small_position_is_decided_and_called_lost_only_if_a_search_without_pruning_agrees(game):
    dice, verdicts = random.Random(1), Counter()
    for _ in range(150):
        small = SMALL[game](dice)
        verdict = search.solve(small, 60).verdict  # A win has been replayed by the rules.
        verdicts[verdict, verdict == "winnable" or can_be_won(small, 1500)] += 1
    assert verdicts.keys() <= {("winnable", True), ("unwinnable", False), ("unwinnable", None)}
    assert verdicts["winnable", True] >= 10
    assert verdicts["unwinnable", False] >= 10


@pytest.mark.parametrize("variant", EVERY_VARIANT, ids=variant_name)
def test_the_rules_accept_a_kernels_lines_from_any_position(variant):
    dice = random.Random(str(variant))
    for length in (0, 20, 60):
        _, game = wander(dealt(variant[0], str(dice.random()), **variant[1]), dice, length)
        kernel = search.kernel_for(game)
        beam = Beam(kernel, 5, math.inf)
        for depth, layer in enumerate(beam.layers(kernel.pack(game.position)[None], 30)):
            line = kernel.write(beam.line_to(depth, len(layer) - 1)[1])
            assert replay(game, line).seq >= game.seq + depth


@pytest.mark.parametrize("game", GAMES)
def test_no_position_on_a_winning_line_is_called_lost(game):
    lines = {seed: search.search(dealt(game, seed), 100, redeals=False).moves for seed in "abcdefgh"}
    assert any(lines.values())
    for seed, line in lines.items():
        for length in range(0, len(line), 7):
            reached = replay(dealt(game, seed), line[:length])
            assert search.search(reached, 24).verdict != "unwinnable"
            assert not search.kernel_for(reached).is_hopeless(2000)


@pytest.mark.long
def test_no_kernel_reads_or_writes_outside_its_arrays(tmp_path):
    checking = environment(NUMBA_BOUNDSCHECK=1, NUMBA_OPT=0, XDG_CACHE_HOME=tmp_path, HOME=tmp_path)
    command = [sys.executable, "-c", SEARCH_EVERY_VARIANT]
    done = subprocess.run(command, env=checking, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_kernel_that_has_more_moves_than_it_says_is_caught():
    kernel = search.kernel_for(dealt("orkenvandring"))
    kernel.most_moves, kernel.expand = 0, lambda *_: (1, 16)
    with pytest.raises(RuntimeError, match="more moves than its kernel says"):
        kernel.search(1)


def test_a_beam_keeps_the_best_in_order_and_evenly_spaced_ones_of_those_that_tie():
    layer = Layer.with_room_for(9, 1)
    layer.values[:] = 1, 1, 0, 1, 2, 1, 1, 1, 3
    layer.positions[:, 0] = layer.parents[:] = layer.moves[:] = range(9)
    keep_best(layer, 9, 4, layer.values[0])
    assert [column[:4].ravel().tolist() for column in layer] == [
        [3, 4, 7, 8],
        [1, 2, 1, 3],
        [3, 4, 7, 8],
        [3, 4, 7, 8],
    ]


@pytest.mark.parametrize("too_long", [False, True])
def test_a_kernels_line_that_does_not_end_with_the_win_is_caught(too_long, monkeypatch):
    line = (*hinted_line(), "f1-t1") if too_long else hinted_line()[:-1]
    monkeypatch.setattr(Kernel, "search", lambda *_, **__: Solution("winnable", line))
    with pytest.raises(RuntimeError, match="does not win"):
        search.search(dealt(), 1)


def test_a_search_that_is_cut_short_says_unknown():
    assert search.solve(dealt("orkenvandring", redeals=0), 1e-9).verdict == "unknown"
    assert search.search(dealt("orkenvandring", redeals=0), 1).verdict == "unknown"


@pytest.mark.parametrize("game", GAMES)
def test_a_picked_deal_has_a_win_whose_moves_are_its_par(game):
    seed, line, par = pick(rules_for(game), "abcdefgh", 50)
    won = replay(dealt(game, seed), line)
    assert won.is_won
    assert won.moves == par


def test_shortening_gives_a_shorter_win():
    line = search.shorten(dealt(), hinted_line(), 400)
    assert replay(dealt(), line).is_won
    assert len(line) < len(hinted_line())


def test_the_picker_skips_a_seed_with_no_first_move_and_one_that_it_gives_up_on():
    rules = rules_for("yukon")
    assert not legal_moves(deal(rules, NO_MOVE))
    assert search.search(deal(rules, UNDECIDED), 1000).verdict == "unknown"
    seed, line, _ = pick(rules, [NO_MOVE, UNDECIDED, SEED], 24)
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
    assert stuck == {"verdict": "unwinnable", "moves": []}
    assert won == {"verdict": "winnable", "moves": []}
    assert done.returncode == 2
    assert bad["error"]["code"] == "unreadable"
    assert not (tmp_path / "unused").exists()
