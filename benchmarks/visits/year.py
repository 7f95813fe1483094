"""Makes a site a year old, or brings a kept one up to today: python -m benchmarks.visits.year SCALE

Every deal has the same winnable seed, which spares us a thousand searches and costs the server no less.
"""
# ruff: noqa: E402

import io
import json
import os
import random
import secrets
import sys
from datetime import timedelta
from functools import cache

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "kabal_site.settings"
django.setup()

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.deals import dailies, pool, public
from games.deals.kinds import Kind
from games.models import FIGURE_COLUMNS, Attempt, Deal
from games.play import verification
from games.play.submissions import NO_HINT
from games.play.submit import INSERT_ENTRY
from games.rules.game import replay
from games.rules.registry import GAMES, rules_for
from games.rules.view import figures
from leaderboard.jobs import settle
from leaderboard.models import League, Membership, Result
from players.models import Player
from tests.support.games import SEED, dealt, winning_line

DAYS, PLAYERS, RESULTS_A_DAILY, BIG_LEAGUE, OFFICE, BIG_ACCOUNT = 365, 2000, 100, 500, 20, 5000
SIGNED_IN = 1100
CAST = settings.DATA_DIR / "cast.json"
dice = random.Random(1)


@cache
def ended(game, log):
    return dict(zip(FIGURE_COLUMNS, figures(replay(dealt(game), log)), strict=True))


def given_up(line, longest):
    undone = (line[0], "undo") if dice.random() < 0.3 else ()
    return (*undone, *line[: dice.randint(1, min(longest, len(line) - 1))], "resign")


def store(games):
    """Ended games, from (deal, player, log, start). The product makes their results, as after any replay."""
    attempts, logs = [], {}
    for deal, player, log, start in games:
        pace = dice.randrange(1500, 6000)
        attempt = Attempt(
            id=secrets.token_hex(8),
            deal=deal,
            player=player,
            ranked=deal.kind == Kind.DAILY,
            started_at=start,
            changed_at=start + timedelta(milliseconds=pace * len(log)),
            ended=True,
            verified=True,
            milliseconds=pace * (len(log) - log.count("resign")),
            **ended(deal.game, log),
        )
        attempts.append(attempt)
        logs[attempt.id] = [(index, text, pace * (index + 1)) for index, text in enumerate(log)]
    sample = dice.choice(attempts)
    assert not (fault := verification.fault_in(sample, logs[sample.id])), fault
    Attempt.objects.bulk_create(attempts)
    rows = ((id_, *entry, *NO_HINT) for id_, log in logs.items() for entry in log)
    connection.cursor().executemany(INSERT_ENTRY, rows)
    verification.attempts_verified.send(sender=Attempt, attempts=attempts, logs=logs)
    Result.objects.filter(deal=sample.deal).update(
        ranked_at=Subquery(Attempt.objects.filter(id=OuterRef("attempt")).values("changed_at"))
    )


def winnable(cast, game, kind, **fields):
    line = cast["lines"][game]
    return Deal.of(
        rules_for(game), SEED, kind, line=" ".join(line), par=ended(game, tuple(line))["moves"], **fields
    )


def play_dailies(cast, players, veteran):
    """Up to today. The big league's members from `unplayed` on leave today's for the benchmark to play."""
    today, made = dailies.today(), set(Deal.objects.filter(kind=Kind.DAILY).values_list("date", "game"))
    first = min(made)[0] if made else today - timedelta(days=cast["days"] - 1)
    office, others = players[:OFFICE], players[OFFICE:]
    for day in (first + timedelta(days=n) for n in range((today - first).days + 2)):
        start = min(dailies.end_of(day) - timedelta(hours=14), timezone.now() - timedelta(minutes=20))
        free = others if day < today else players[OFFICE : cast["unplayed"]] + players[BIG_LEAGUE:]
        for game in dailies.games():
            if (day, game) not in made:
                winnable(cast, game, Kind.DAILY, date=day, closes_at=dailies.closing_of(day)).save()
            daily, line = Deal.objects.get(date=day, game=game), tuple(cast["lines"][game])
            if day <= today and not daily.attempts.exists():
                field = [players[0], veteran, *dice.sample(office[1:], OFFICE // 2)]
                field += dice.sample(free, RESULTS_A_DAILY - len(field))
                winner = dice.choice(field)
                store((daily, each, line if each is winner else given_up(line, 20), start) for each in field)


def practise(cast, player, count):
    for _ in range(0, count, 100):
        games = dice.choices(list(GAMES), k=min(100, count))
        count -= len(games)
        deals = Deal.objects.bulk_create(Deal.of(rules_for(game), SEED, Kind.PRACTICE) for game in games)
        starts = (timezone.now() - timedelta(days=dice.uniform(1, cast["days"])) for _ in deals)
        store((deal, player, given_up(cast["lines"][deal.game], 200), next(starts)) for deal in deals)


def session_of(player):
    session = SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = player.id, player.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return session.session_key


def found(scale):
    """The players and their leagues. Returns what the scenarios need to know of them."""
    days = max(8, round(DAYS * scale))
    then = timezone.now() - timedelta(days=days)
    *players, veteran = (
        Player.objects.create_guest(f"Player {n}", joined_at=then) for n in range(PLAYERS + 1)
    )
    cast = {
        "days": days,
        "lines": {game: winning_line(game) for game in GAMES},
        "ids": [player.id for player in players],
        "sessions": [session_of(player) for player in players[:SIGNED_IN]],
        "veteran": {"id": veteran.id, "session": session_of(veteran), "games": round(BIG_ACCOUNT * scale)},
        "unplayed": BIG_LEAGUE - 100,
    }
    for name, size in {"office": OFFICE, "big": BIG_LEAGUE}.items():
        league = League.objects.create(name=name.title(), owner=players[0], games=dailies.games())
        Membership.objects.bulk_create(
            Membership(league=league, player=player, joined_on=then.date()) for player in players[:size]
        )
        cast[name] = {"id": league.id, "size": size}
    return cast


def stock_deals(cast):
    """Whatever the worker would go looking for."""
    from games.deals.daily_jobs import DAYS_AHEAD, missing  # These load the solver.
    from games.deals.spare_jobs import FAIR_SPARES, SPARES_A_GAME

    def add_spares(game, count, grade=None):
        Deal.objects.bulk_create(winnable(cast, game, Kind.SPARE, grade=grade) for _ in range(count))

    for rules in map(rules_for, GAMES):
        for grade, wanted in FAIR_SPARES.items():
            for _ in range(public.ON_OFFER):
                add_spares(rules.name, 1, grade)
                public.publish(rules, grade)
            add_spares(rules.name, wanted - pool.spares(rules, grade).count(), grade)
        add_spares(rules.name, SPARES_A_GAME - pool.spares(rules).count())
    for day, game in missing(range(2, DAYS_AHEAD + 1)):
        winnable(cast, game, Kind.DAILY, date=day, closes_at=dailies.closing_of(day)).save()


def bring_up_to_date(scale):
    call_command("migrate", verbosity=0)
    connection.cursor().execute("PRAGMA cache_size = -1000000")
    is_new = not CAST.exists()
    with transaction.atomic():
        cast = found(scale) if is_new else json.loads(CAST.read_text())
        known = Player.objects.in_bulk()
        veteran = known[cast["veteran"]["id"]]
        play_dailies(cast, [known[id_] for id_ in cast["ids"]], veteran)
        practise(cast, veteran, cast["veteran"]["games"] - veteran.attempts.count())
        stock_deals(cast)
        if is_new:  # Quicker than a day at a time.
            call_command("recount", verbosity=0, stdout=io.StringIO())
        while settle():
            pass
    cast |= {"today": str(dailies.today()), "games": dailies.games(), "results": Result.objects.count()}
    connection.close()
    CAST.write_text(json.dumps(cast))


if __name__ == "__main__":
    bring_up_to_date(float(sys.argv[1]))
