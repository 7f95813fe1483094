"""Whether reviews can be trusted: python -m benchmarks.reviews

It reviews master's games as they are and with a blunder planted, prints the table of docs/robots.md, and
draws its plot.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from games.robots.levels import Level
from games.robots.playing import autoplay, warm_up
from games.robots.review import review
from games.robots.worlds import imagined
from games.rules.game import deal, legal_moves, play, steps
from games.rules.memory import Knowledge
from games.rules.registry import GAMES, rules_for
from games.solver.search import search, solve

RATINGS, NEAR, PLOTTED_NEAR = (0.3, 0.6, 0.9), 0.05, 0.1
WORLDS, WIDTH, WIDEST_PROOF, MOVES_TRIED = 8, 60, 600, 200
# One who knows the coming redeals wins anyway, so the solver sees a blunder only where none are left.
BLUNDER_OPTIONS = {"orkenvandring": {"redeals": 0}}


class Reviewed(NamedTuple):
    won: bool
    chances: list[float]
    mistakes: int
    seconds: float
    found_the_blunder: bool | None


def played(start, log=()):
    return [*log, *(move for move, _ in autoplay(start, Level.MASTER, log))]


def is_winnable(game):
    return search(game, WIDTH).verdict == "winnable"


def is_plain_blunder(game, move, better):
    """By the solver and not the review: it is proved to lose in every world, and master's mostly wins."""
    if move == better or is_winnable(play(game, move)):
        return False
    worlds = list(imagined(Knowledge.of(game), WORLDS))
    return (
        not any(is_winnable(play(world, move)) for world in worlds)
        and sum(is_winnable(play(world, better)) for world in worlds) >= 0.75 * WORLDS
        and all(solve(play(world, move), 60, widest=WIDEST_PROOF).verdict == "unwinnable" for world in worlds)
    )


def finds_a_planted_blunder(start, log):
    """None if the game has no room for one."""
    choices = [(game, move) for game in list(steps(start, log))[:-1] for move in legal_moves(game)]
    for game, move in Random(start.seed).sample(choices, min(len(choices), MOVES_TRIED)):
        if is_plain_blunder(game, move, log[game.seq]):
            found = review(start, played(start, [*log[: game.seq], move]))
            return any(mistake.index == game.seq for mistake in found.mistakes)
    return None


def measure(task):
    name, seed = task
    start = deal(rules_for(name), seed)
    warm_up(start.rules)
    log = played(start)
    began = time.process_time()
    found = review(start, log)
    seconds, won = time.process_time() - began, list(steps(start, log))[-1].is_won
    if name in BLUNDER_OPTIONS:
        log = played(start := deal(rules_for(name, BLUNDER_OPTIONS[name]), seed))
    return Reviewed(won, found.chances, len(found.mistakes), seconds, finds_a_planted_blunder(start, log))


def share_won(games, rating, within=NEAR):
    """Of the positions rated near that: their mean rating, the share won, and how many games had any."""
    near = [
        [(chance, game.won) for chance in game.chances if abs(chance - rating) <= within] for game in games
    ]
    positions = [position for game in near for position in game]
    return (*np.mean(positions, axis=0), sum(map(bool, near))) if positions else (np.nan, np.nan, 0)


def plot(results):
    from matplotlib.figure import Figure

    figure = Figure((7.5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot((0, 100), (0, 100), ":", color="grey")
    for name, games in results.items():
        points = [
            share_won(games, rating, PLOTTED_NEAR) for rating in np.arange(PLOTTED_NEAR, 1, 2 * PLOTTED_NEAR)
        ]
        rated, won = 100 * np.array([point[:2] for point in points if point[2] >= 10]).reshape(-1, 2).T
        axes.plot(
            rated, won, "o-", label=name, **({"color": "black", "lw": 3} if name == "all" else {"alpha": 0.6})
        )
    axes.set(xlabel="the review's chance, %", ylabel="% that master went on to win")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    figure.savefig("docs/chances.png", dpi=100)


def print_row(name, games):
    planted = [game.found_the_blunder for game in games if game.found_the_blunder is not None]
    shares = [share_won(games, rating) for rating in RATINGS]
    cells = (
        *(name, len(games), sum(game.mistakes for game in games), f"{sum(planted)} of {len(planted)}"),
        *(f"{won:.0%} ({count})" if count else "" for _, won, count in shares),
        f"{max(game.seconds for game in games):.1f}",
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, help="only these; no plot")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seeds", default="measured")
    parser.add_argument("--processes", type=int, default=2)
    arguments, results = parser.parse_args(), {}
    rated = " | ".join(f"won near {rating:.0%}" for rating in RATINGS)
    print(f"| game | deals | mistakes | blunders found | {rated} | slowest review, s |\n{'|---' * 8}|")
    for name in arguments.games or GAMES:
        tasks, title = [(name, f"{arguments.seeds}-{n}") for n in range(arguments.deals)], GAMES[name].title
        with ProcessPoolExecutor(arguments.processes) as pool:
            results[title] = list(
                tqdm(pool.map(measure, tasks), title, len(tasks), leave=False, disable=None)
            )
        print_row(title, results[title])
    results["all"] = [game for games in results.values() for game in games]
    print_row("all", results["all"])
    if not arguments.games:
        plot(results)
