"""A daily with 100,000 players against one with 10,000: python -m benchmarks.scale

Each step runs in a process of its own, so that its peak memory is its own.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import timedelta

from tests.support.games import SEED, dealt, hinted_line
from tests.support.services import Postgres
from tests.support.site import environment

SIZES = (10_000, 100_000)
BATCH = 2000


def fill(count):
    """Open attempts that have played up to 30 moves, some with an undo, at random paces."""
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.utils import timezone

    from games.deals import dailies
    from games.deals.kinds import Kind
    from games.models import FIGURE_COLUMNS, Attempt, Deal
    from games.play.submissions import NO_HINT
    from games.play.submit import INSERT_ENTRY
    from games.rules.game import replay
    from games.rules.view import figures
    from players.models import Player

    call_command("migrate", verbosity=0)
    now, dice, line = timezone.now(), random.Random(1), hinted_line()
    daily = Deal.of(dealt().rules, SEED, Kind.DAILY, date=dailies.today() - timedelta(days=1), closes_at=now)
    daily.save()
    logs = [
        (*[line[0], "undo"] * undos, *line[:length]) for length in range(1, 31) for undos in (0, 0, 0, 1, 2)
    ]
    columns = {log: dict(zip(FIGURE_COLUMNS, figures(replay(dealt(), log)), strict=True)) for log in logs}
    for start in range(0, count, BATCH):
        players = [Player(name=str(n), name_key=str(n)) for n in range(start, start + BATCH)]
        games = [(player, dice.choice(logs), dice.randrange(60_000, 900_000)) for player in players]
        began = {"deal": daily, "ranked": True, "started_at": now - timedelta(hours=1), "changed_at": now}
        attempts = [
            Attempt(player=player, milliseconds=ms, **began, **columns[log]) for player, log, ms in games
        ]
        entries = [
            (attempt.id, index, text, ms, *NO_HINT)
            for attempt, (_, log, ms) in zip(attempts, games, strict=True)
            for index, text in enumerate(log)
        ]
        with transaction.atomic(), connection.cursor() as cursor:
            Player.objects.bulk_create(players)
            Attempt.objects.bulk_create(attempts)
            cursor.executemany(INSERT_ENTRY, entries)
    if connection.vendor == "postgresql":  # As autovacuum would have, during the day.
        connection.cursor().execute("VACUUM ANALYZE")


def close(count):
    from games.play import jobs
    from leaderboard.jobs import settle
    from leaderboard.models import Rating

    while jobs.close_deals():
        pass
    while settle():
        pass
    assert Rating.objects.count() == count


def reverify(count):
    from django.core.management import call_command

    call_command("reverify", stdout=sys.stderr)


def page(count):
    """The first page, for the player in last place."""
    from django.db import connection
    from django.test import Client

    from leaderboard.models import Result
    from players.models import Token

    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    last = Result.objects.order_by("score", "milliseconds").last()
    client, times = Client(headers={"Authorization": f"Bearer {Token.objects.issue(last.player)}"}), []
    for _ in range(60):
        began = time.perf_counter()
        assert client.get(f"/api/v1/leaderboards/yukon/{last.deal.date}").json()["me"]["rank"] > count - 9
        times.append(time.perf_counter() - began)
    return statistics.median(times)


STEPS = {step.__name__: step for step in (fill, close, page, reverify)}


def run_step(name, count):
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "kabal_site.settings"
    django.setup()
    began = time.perf_counter()
    seconds = STEPS[name](count) or time.perf_counter() - began
    print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))


def compare(title, new_database):
    found = {name: [] for name in STEPS}
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            settings = environment(KABAL_DATA_DIR=folder, DATABASE_URL=new_database())
            for name in STEPS:
                command = [sys.executable, "-m", "benchmarks.scale", name, str(count)]
                found[name].append(json.loads(subprocess.check_output(command, env=settings)))
    for name, ((small, small_memory), (large, large_memory)) in list(found.items())[1:]:
        times = f"{small:.3g} s | {large:.3g} s | {large / small:.1f}×"
        print(
            f"| {name}, {title} | {times} | {large_memory:.0f} MB | {large_memory / small_memory:.2f}× |",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        run_step(sys.argv[1], int(sys.argv[2]))
    else:
        print("| step | 10,000 | 100,000 | ratio | peak memory | ratio |\n" + "|---" * 6 + "|")
        compare("SQLite", str)
        with Postgres() as postgres:
            compare("PostgreSQL", postgres.new_database)
