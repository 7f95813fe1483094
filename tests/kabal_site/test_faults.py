"""Real processes, broken while bots play and watch. KABAL_TEST_FAULT_ROUNDS=10 gives the long form."""

import json
import os
import signal
import sys
import time

import psutil
import pytest

from tests.conftest import unless_missing
from tests.support.bots import Bots
from tests.support.cluster import Cluster
from tests.support.games import SEED
from tests.support.services import until
from tests.support.site import Site

ROUNDS = int(os.environ.get("KABAL_TEST_FAULT_ROUNDS", "1"))
STORED = """
import json
logs = {}
for id, text in Entry.objects.order_by("attempt_id", "index").values_list("attempt_id", "text"):
    logs.setdefault(id, []).append(text)
ended = Attempt.objects.filter(ended=True)
unverified, unlisted = ended.exclude(verified=True), ended.filter(ranked=True, result=None)
print(json.dumps([logs, unverified.count() + unlisted.count(), Result.objects.count()]))
"""
STILL_OPEN = "print(Attempt.objects.filter(ranked=True, ended=False).count())"
OLD_DAYS = "print(Deal.objects.filter(date__year=2020).count())"
MANY_OVERDUE = f"""
from datetime import date
from django.db import transaction
from django.utils import timezone
from games.deals.kinds import Kind
from games.play.start import begin
from games.rules.registry import rules_for
with transaction.atomic():
    day = date(2020, 1, 1 + Deal.objects.filter(date__year=2020).count())
    deal = Deal.of(rules_for("yukon"), {SEED!r}, Kind.DAILY, date=day, closes_at=timezone.now())
    deal.save()
    for n in range(1500):
        begin(deal, Player.objects.create(name=f"{{deal.id}}-{{n}}"), ranked=True)
"""


def check_nothing_is_lost(site, bots, timed_out=0):
    bots.pause_until_watchers_have_caught_up()
    logs, _, results = until(lambda: (stored := json.loads(site.python(STORED)))[1] == 0 and stored, 60)
    assert {id_: log for id_, log in logs.items() if log != ["timeout"]} == bots.logs()
    assert results == len(bots.all) + timed_out
    assert bots.refusals() <= {"try_again"}
    assert site.kabal("reverify").returncode == 0


def is_killed_while_closing(worker, site):
    """False if it had closed all the overdue games before the signal came."""
    days = int(site.python(OLD_DAYS)) + 1
    worker.stop(signal.SIGKILL)
    site.python(MANY_OVERDUE)
    worker.start()
    until(lambda: site.http.get(f"/api/v1/leaderboards/yukon/2020-01-{days:02}").json()["entries"], 60)
    worker.stop(signal.SIGKILL)
    listed = int(site.python("print(Result.objects.filter(deal__date__year=2020).count())"))
    worker.start()
    return listed < 1500 * days


@pytest.mark.long
def test_a_cluster_loses_nothing_whichever_part_fails():
    with unless_missing(), Cluster() as cluster, Bots(cluster.front) as bots:
        first, second = cluster.webs
        assert not any("Traceback" in web.output() for web in cluster.webs)
        for done in range(ROUNDS):
            for web, ending in ((first, signal.SIGKILL), (second, signal.SIGTERM)):
                bots.play_on()
                web.stop(ending)
                bots.play_on()
                web.start()

            until(lambda: is_killed_while_closing(cluster.worker, first), 60, "a kill in mid-work")

            cluster.redis.stop(signal.SIGKILL)
            bots.play_on()
            bots.pause_until_watchers_have_caught_up()
            bots.resume()
            cluster.redis.start()
            bots.play_on()

            bots.forget_refusals()
            # A worker that is still starting would give up on a database that is down.
            until(lambda: first.python(STILL_OPEN) == "0", 90, "the worker to finish closing")
            cluster.postgres.stop(signal.SIGQUIT)  # As in a crash: no checkpoint, and recovery at the start.
            with bots.held_up():
                until(lambda: "try_again" in bots.refusals())
                refused = bots.all[0].guest.at(first).post("/attempts", game="yukon")
                assert refused.status_code == 503
                assert refused.json()["code"] == "try_again"
            time.sleep(35 if done == 1 else 0)  # Long enough for a pool to back off.
            cluster.postgres.start()
            until(
                lambda: first.is_ready() and second.is_ready(), 15, "the web processes to find the database"
            )
            bots.play_on()
        check_nothing_is_lost(first, bots, 1500 * int(first.python(OLD_DAYS)))

        player = first.guest()
        attempt = player.start(game="yukon", seed=SEED)
        with second.socket(f"/attempts/{attempt['id']}") as watcher:
            watcher.receive()
            for _ in range(6):  # Each sooner than the hub's own sweep, so Redis carries them again.
                attempt = player.play(attempt, "undo" if attempt["can_undo"] else attempt["legal"][0])
                assert watcher.receive(seconds=1.5)["seq"] == attempt["seq"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets one process limit another's files.")
def test_a_single_server_loses_nothing_to_a_full_disk_or_a_kill():
    with Site() as site, Bots(site) as bots:
        for _ in range(ROUNDS):
            bots.play_on()
            server = psutil.Process(site.process.pid)
            processes = [server, *server.children()]
            bots.forget_refusals()
            for process in processes:  # Every write to a file now fails, as on a full disk.
                process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
            until(lambda: "try_again" in bots.refusals())
            time.sleep(0.3)
            acknowledged = bots.entries()
            time.sleep(1)
            assert bots.entries() == acknowledged
            for process in processes:
                process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
            for ending in (signal.SIGKILL, signal.SIGTERM):
                bots.play_on()
                site.stop(ending)
                site.start()
        bots.play_on(45)
        check_nothing_is_lost(site, bots)
