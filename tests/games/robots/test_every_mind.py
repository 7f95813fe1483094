"""What holds for the robots of every game."""

import json
from itertools import islice, takewhile
from random import Random

import pytest

from games.robots import hints
from games.robots.levels import Level
from games.robots.playing import autoplay
from games.robots.review import review
from games.rules.game import deal, replay, unseen_in
from games.rules.notation import is_play
from games.rules.registry import GAMES
from tests.support.games import EVERY_VARIANT, SEED, dealt, variant_name, wander, with_unseen_shuffled
from tests.support.long import long, long_except
from tests.support.site import kabal


def moves_of(start, level, log=(), most=None):
    return [move for move, _ in islice(autoplay(start, level, log), most)]


def twin_of(start, log, dice):
    """Another deal, in which that log shows the same cards."""
    shuffled = with_unseen_shuffled(start._replace(unseen=unseen_in(replay(start, log))), dice)
    return deal(start.rules, shuffled.seed, shuffled.position)


@pytest.mark.parametrize(
    "variant", [*((game, {}) for game in GAMES), ("klondike", {"draw": 3})], ids=variant_name
)
@pytest.mark.parametrize(("careful", "careless"), [long(0, 0), (0, 9), (35, 6)])
def test_no_move_hint_or_review_depends_on_an_unseen_card_or_the_seed(variant, careful, careless):
    dice, start = Random(careless), dealt(variant[0], f"blind-{careless}", **variant[1])
    log = moves_of(start, Level.CLUB, most=careful)
    log += wander(replay(start, log), dice, careless)[0]
    log = list(takewhile(start.rules.can_undo, log))  # A shuffle shows what the seed holds.
    twin = twin_of(start, log, dice)
    assert (twin.position != start.position) == (sum(unseen_in(replay(start, log))) > 1)

    def answers(first):
        hints._plan.cache_clear()
        moves = [moves_of(first, level, log, 1) for level in Level]
        return moves, hints.plan_from_visible(replay(first, log)), review(first, log)

    assert answers(twin) == answers(start)


@pytest.mark.parametrize("variant", long_except(EVERY_VARIANT[::3], *EVERY_VARIANT[::9]), ids=variant_name)
def test_robots_take_over_any_game_and_come_to_an_end(variant):
    start = dealt(variant[0], "messy", **variant[1])
    log, _ = wander(start, Random(2), 40)
    for level, most in (Level.NOVICE, 3000), (Level.CLUB, 3000), (Level.MASTER, 5):
        moves = moves_of(start, level, log, most)
        assert all(map(is_play, moves))
        assert replay(start, [*log, *moves]).seq < 3000


@pytest.mark.parametrize("game", GAMES)
def test_a_robot_goes_on_from_the_middle_of_its_own_game_as_it_did_then(game):
    moves = moves_of(dealt(game), Level.MASTER, most=16)
    assert moves_of(dealt(game), Level.MASTER, [*moves[:7], "resign"], 9) == moves[7:]


def test_the_commands_answer_each_record_with_a_line_and_as_the_site_does():
    games = ["freecell", "pyramid"]
    records = [{"game": game, "seed": SEED} for game in games]
    lines = "\n".join(map(json.dumps, [*records, {"game": "yukon", "seed": SEED, "moves": ["t1-f1"]}]))
    played = kabal("autoplay", "-", "--json", "--level", "club", stdin=lines)
    *answers, refusal = map(json.loads, played.stdout.splitlines())
    assert (played.returncode, refusal["error"]["code"]) == (1, "illegal_move")
    for game, answer in zip(games, answers, strict=True):
        end = replay(dealt(game), moves := moves_of(dealt(game), Level.CLUB))
        assert answer == {"status": "won" if end.is_won else "lost", "placed": end.placed, "moves": moves}

    log = answers[1]["moves"][:6]
    reviewed = kabal("review", "-", "--json", stdin=json.dumps(records[1] | {"moves": log}))
    assert json.loads(reviewed.stdout) == review(dealt("pyramid"), log).as_json()
