import pytest

from games.rules.registry import GAMES, rules_for
from games.solver.search import warm_up


@pytest.fixture(autouse=True, scope="package")
def compiled():
    for game in GAMES:
        warm_up(rules_for(game))
