"""Games won by following hints that see only the visible cards: python -m benchmarks.hints"""

import statistics
import time

from games.rules.game import deal, legal_moves, replay
from games.rules.hints import simple_hint
from games.rules.registry import GAMES, rules_for
from games.solver.hints import plan_from_visible
from games.solver.search import warm_up

DEALS = 40
ADVISERS = {
    "simple hint": lambda game: list(filter(None, [simple_hint(game)])),
    "solver": lambda game: plan_from_visible(game).moves,
}

for name in GAMES:
    warm_up(rules_for(name))
    for adviser, advise in ADVISERS.items():
        wins, seconds = 0, []
        for number in range(DEALS):
            game = deal(rules_for(name), f"measured-{number}")
            while legal_moves(game) and game.seq < 600:
                began = time.monotonic()
                moves = advise(game)
                seconds.append(time.monotonic() - began)
                if not moves:
                    break
                game = replay(game, moves)
            wins += game.is_won
        slow = statistics.quantiles(seconds, n=20)[-1]
        print(f"{name}, {adviser}: won {wins} of {DEALS}; p95 {slow:.2f} s a hint")
